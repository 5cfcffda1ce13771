// flags: --convert-scf-to-cf
// unlike MLIR (sound): MLIR allocates it on each turn, and its counter may wrap
func.func @f(%n: index, %c: i1, %x: i8) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %buffer = memref.alloca() : memref<4xi8>
      %view = memref.cast %buffer : memref<4xi8> to memref<?xi8>
      memref.store %x, %view[%i] : memref<?xi8>
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: i1, %arg2: i8) {
    %alloca = memref.alloca() : memref<4xi8>
    cf.br ^bb1(%arg0 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb4
    %1 = arith.cmpi slt, %0, %arg0 : index
    cf.cond_br %1, ^bb2, ^bb5
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg1, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    %cast = memref.cast %alloca : memref<4xi8> to memref<?xi8>
    memref.store %arg2, %cast[%0] : memref<?xi8>
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    %2 = arith.subi %arg0, %0 : index
    %3 = arith.minui %2, %arg0 : index
    %4 = arith.addi %0, %3 : index
    cf.br ^bb1(%4 : index)
  ^bb5:  // pred: ^bb1
    return
  }
}
