// flags: --canonicalize
func.func @buffer(%m: memref<4xf32>, %x: f32, %i: index) -> memref<4xf32> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %0 : memref<4xf32>
}
func.func @tensor(%t: tensor<4xf32>, %x: f32, %i: index, %j: index) -> (tensor<4xf32>, f32) {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %1 = memref.load %m[%j] : memref<4xf32>
  return %0, %1 : tensor<4xf32>, f32
}
func.func @clone(%m: memref<4xf32>, %x: f32, %i: index, %j: index) -> f32 {
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %0 = memref.load %copy[%j] : memref<4xf32>
  memref.dealloc %copy : memref<4xf32>
  return %0 : f32
}
// unlike MLIR (sound): each store must show in its own buffer, and in no other
// ----- output -----
module {
  func.func @buffer(%arg0: memref<4xf32>, %arg1: f32, %arg2: index) -> memref<4xf32> {
    %0 = bufferization.to_tensor %arg0 : memref<4xf32> to tensor<4xf32>
    memref.store %arg1, %arg0[%arg2] : memref<4xf32>
    %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32>
    return %1 : memref<4xf32>
  }
  func.func @tensor(%arg0: tensor<4xf32>, %arg1: f32, %arg2: index, %arg3: index) -> (tensor<4xf32>, f32) {
    %0 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
    memref.store %arg1, %0[%arg2] : memref<4xf32>
    %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
    %2 = memref.load %0[%arg3] : memref<4xf32>
    return %1, %2 : tensor<4xf32>, f32
  }
  func.func @clone(%arg0: memref<4xf32>, %arg1: f32, %arg2: index, %arg3: index) -> f32 {
    %0 = bufferization.clone %arg0 : memref<4xf32> to memref<4xf32>
    memref.store %arg1, %arg0[%arg2] : memref<4xf32>
    %1 = memref.load %0[%arg3] : memref<4xf32>
    memref.dealloc %0 : memref<4xf32>
    return %1 : f32
  }
}
