// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2},canonicalize))"
func.func @row_sums(%m: memref<4x8xi32>, %sums: memref<4xi32> {llvm.noalias}, %zero: i32) {
  affine.for %i = 0 to 4 {
    %sum = affine.for %j = 0 to 8 iter_args(%so_far = %zero) -> i32 {
      %element = affine.load %m[%i, %j] : memref<4x8xi32>
      %next = arith.addi %so_far, %element : i32
      affine.yield %next : i32
    }
    affine.store %sum, %sums[%i] : memref<4xi32>
  }
  return
}
// ----- output -----
module {
  func.func @row_sums(%arg0: memref<4x8xi32>, %arg1: memref<4xi32> {llvm.noalias}, %arg2: i32) {
    affine.for %arg3 = 0 to 4 step 2 {
      %0:2 = affine.for %arg4 = 0 to 8 iter_args(%arg5 = %arg2, %arg6 = %arg2) -> (i32, i32) {
        %1 = affine.load %arg0[%arg3, %arg4] : memref<4x8xi32>
        %2 = arith.addi %arg5, %1 : i32
        %3 = affine.load %arg0[%arg3 + 1, %arg4] : memref<4x8xi32>
        %4 = arith.addi %arg6, %3 : i32
        affine.yield %2, %4 : i32, i32
      }
      affine.store %0#0, %arg1[%arg3] : memref<4xi32>
      affine.store %0#1, %arg1[%arg3 + 1] : memref<4xi32>
    }
    return
  }
}
