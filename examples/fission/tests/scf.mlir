// flags: --fission
func.func @fill(%m: memref<2x8xi32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%c0, %i] : memref<2x8xi32>
    memref.store %x, %m[%c1, %i] : memref<2x8xi32>
  }
  return
}
// ----- output -----
module {
  func.func @fill(%arg0: memref<2x8xi32>, %arg1: i32, %arg2: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg3 = %c0 to %arg2 step %c1 {
      memref.store %arg1, %arg0[%c0, %arg3] : memref<2x8xi32>
    }
    scf.for %arg3 = %c0 to %arg2 step %c1 {
      memref.store %arg1, %arg0[%c1, %arg3] : memref<2x8xi32>
    }
    return
  }
}
