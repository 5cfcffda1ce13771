// flags: --pass-pipeline="builtin.module(func.func(affine-loop-fusion{mode=sibling}))"
func.func @siblings(%m: memref<8xi32>, %x: i32) -> (i32, i32) {
  %sum = affine.for %i = 0 to 8 iter_args(%so_far = %x) -> i32 {
    %y = affine.load %m[%i] : memref<8xi32>
    %next = arith.addi %so_far, %y : i32
    affine.yield %next : i32
  }
  %twice = arith.addi %sum, %sum : i32
  %product = affine.for %i = 0 to 8 iter_args(%so_far = %x) -> i32 {
    %y = affine.load %m[%i] : memref<8xi32>
    %next = arith.muli %so_far, %y : i32
    affine.yield %next : i32
  }
  return %twice, %product : i32, i32
}
func.func @producer(%m: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %m[%i] : memref<8xi32>
  }
  return
}
// unlike MLIR (failure): it crashes on siblings that carry values
// ----- output -----
module {
  func.func @siblings(%arg0: memref<8xi32>, %arg1: i32) -> (i32, i32) {
    %0:2 = affine.for %arg2 = 0 to 8 iter_args(%arg3 = %arg1, %arg4 = %arg1) -> (i32, i32) {
      %2 = affine.load %arg0[%arg2] : memref<8xi32>
      %3 = arith.addi %arg3, %2 : i32
      %4 = affine.load %arg0[%arg2] : memref<8xi32>
      %5 = arith.muli %arg4, %4 : i32
      affine.yield %3, %5 : i32, i32
    }
    %1 = arith.addi %0#0, %0#0 : i32
    return %1, %0#1 : i32, i32
  }
  func.func @producer(%arg0: memref<8xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 8 {
      affine.store %arg1, %arg0[%arg2] : memref<8xi32>
    }
    affine.for %arg2 = 0 to 8 {
      %0 = affine.load %arg0[%arg2] : memref<8xi32>
    }
    return
  }
}
