// flags: --one-shot-bufferize="allow-unknown-ops buffer-alignment=16" --allow-unregistered-dialect
func.func @mixed(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %1 = "other.turn"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
// unlike MLIR (stronger): the buffer of a tensor from elsewhere is marked `read_only`
// ----- output -----
module {
  func.func @mixed(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index) -> tensor<4xf32> {
    %0 = bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
    %alloc = memref.alloc() {alignment = 16 : i64} : memref<4xf32>
    memref.copy %0, %alloc : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32>
    memref.store %arg1, %alloc[%arg2] : memref<4xf32>
    %1 = bufferization.to_tensor %alloc : memref<4xf32> to tensor<4xf32>
    %2 = "other.turn"(%1) : (tensor<4xf32>) -> tensor<4xf32>
    return %2 : tensor<4xf32>
  }
}
