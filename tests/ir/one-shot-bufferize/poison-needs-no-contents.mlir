// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @poison() -> (tensor<4x?xi32>, tensor<*xi32>) {
  %0 = ub.poison : tensor<4x?xi32>
  %1 = ub.poison : tensor<*xi32>
  return %0, %1 : tensor<4x?xi32>, tensor<*xi32>
}
// unlike MLIR (failure): MLIR does not bufferize `ub.poison`
// ----- output -----
module {
  func.func @poison() -> (memref<4x?xi32>, memref<*xi32>) {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c0) {alignment = 64 : i64} : memref<4x?xi32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<i32>
    %cast = memref.cast %alloc_0 : memref<i32> to memref<*xi32>
    %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<i32>
    %cast_2 = memref.cast %alloc_1 : memref<i32> to memref<*xi32>
    return %alloc, %cast_2 : memref<4x?xi32>, memref<*xi32>
  }
}
