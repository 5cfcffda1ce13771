// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @power(%start: tensor<2x2xf32>, %factor: tensor<2x2xf32>, %zero: f32) -> tensor<2x2xf32> {
  %0 = affine.for %i = 0 to 5 iter_args(%so_far = %start) -> tensor<2x2xf32> {
    %room = tensor.empty() : tensor<2x2xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%room : tensor<2x2xf32>) -> tensor<2x2xf32>
    %next = linalg.matmul ins(%so_far, %factor : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
    affine.yield %next : tensor<2x2xf32>
  }
  return %0 : tensor<2x2xf32>
}
// unlike MLIR (failure): MLIR does not bufferize `affine.for`
// ----- output -----
module {
  func.func @power(%arg0: memref<2x2xf32>, %arg1: memref<2x2xf32>, %arg2: f32) -> memref<2x2xf32> {
    %0 = affine.for %arg3 = 0 to 5 iter_args(%arg4 = %arg0) -> (memref<2x2xf32>) {
      %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x2xf32>
      linalg.fill ins(%arg2 : f32) outs(%alloc : memref<2x2xf32>)
      linalg.matmul ins(%arg4, %arg1 : memref<2x2xf32>, memref<2x2xf32>) outs(%alloc : memref<2x2xf32>)
      affine.yield %alloc : memref<2x2xf32>
    }
    return %0 : memref<2x2xf32>
  }
}
