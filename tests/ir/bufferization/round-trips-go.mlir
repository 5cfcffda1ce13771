// flags: --canonicalize
func.func @tensor(%t: tensor<?xf32>, %i: index) -> (tensor<?xf32>, f32) {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %0 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %1 = memref.load %m[%i] : memref<?xf32>
  return %0, %1 : tensor<?xf32>, f32
}
func.func @buffer(%m: memref<?xf32>) -> (memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, index) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %1 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %2 = tensor.dim %t, %c0 : tensor<?xf32>
  return %0, %1, %2 : memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, index
}
func.func @static_sizes() -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %t = bufferization.alloc_tensor(%c4) : tensor<?xf32>
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}
// ----- output -----
module {
  func.func @tensor(%arg0: tensor<?xf32>, %arg1: index) -> (tensor<?xf32>, f32) {
    %extracted = tensor.extract %arg0[%arg1] : tensor<?xf32>
    return %arg0, %extracted : tensor<?xf32>, f32
  }
  func.func @buffer(%arg0: memref<?xf32>) -> (memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, index) {
    %c0 = arith.constant 0 : index
    %cast = memref.cast %arg0 : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    %dim = memref.dim %arg0, %c0 : memref<?xf32>
    return %arg0, %cast, %dim : memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, index
  }
  func.func @static_sizes() -> memref<?xf32> {
    %0 = bufferization.alloc_tensor() : tensor<4xf32>
    %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32>
    %cast = memref.cast %1 : memref<4xf32> to memref<?xf32>
    return %cast : memref<?xf32>
  }
}
