// flags: --affine-parallelize
func.func @f(%last: memref<index>) {
  %zero = arith.constant 0 : index
  %golden = arith.constant 0x61C8864680B583EB : index
  affine.for %i = 0 to 8 {
    %hash = arith.muli %i, %golden : index
    %is_negative = arith.cmpi slt, %hash, %zero : index
    scf.if %is_negative {
      affine.store %i, %last[] : memref<index>
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<index>) {
    %c0 = arith.constant 0 : index
    %c7046029254386353131 = arith.constant 7046029254386353131 : index
    affine.for %arg1 = 0 to 8 {
      %0 = arith.muli %arg1, %c7046029254386353131 : index
      %1 = arith.cmpi slt, %0, %c0 : index
      scf.if %1 {
        affine.store %arg1, %arg0[] : memref<index>
      }
    }
    return
  }
}
