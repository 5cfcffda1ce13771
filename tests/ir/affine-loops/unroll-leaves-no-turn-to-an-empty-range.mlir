// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))" --mlir-print-local-scope
func.func @sum(%m: memref<?xi32>, %n: index, %x: i32) -> i32 {
  %sum = affine.for %i = 3 to %n iter_args(%so_far = %x) -> i32 {
    %element = affine.load %m[%i] : memref<?xi32>
    %next = arith.addi %so_far, %element : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
// unlike MLIR (sound): its second loop has a turn if %n is 2, where the original has none
// ----- output -----
module {
  func.func @sum(%arg0: memref<?xi32>, %arg1: index, %arg2: i32) -> i32 {
    %0 = affine.for %arg3 = 3 to affine_map<()[s0] -> (((s0 - 3) floordiv 2) * 2 + 3)>()[%arg1] step 2 iter_args(%arg4 = %arg2) -> (i32) {
      %2 = affine.load %arg0[%arg3] : memref<?xi32>
      %3 = arith.addi %arg4, %2 : i32
      %4 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
      %5 = affine.load %arg0[%4] : memref<?xi32>
      %6 = arith.addi %3, %5 : i32
      affine.yield %6 : i32
    }
    %1 = affine.for %arg3 = max affine_map<()[s0] -> (((s0 - 3) floordiv 2) * 2 + 3, 3)>()[%arg1] to %arg1 iter_args(%arg4 = %0) -> (i32) {
      %2 = affine.load %arg0[%arg3] : memref<?xi32>
      %3 = arith.addi %arg4, %2 : i32
      affine.yield %3 : i32
    }
    return %1 : i32
  }
}
