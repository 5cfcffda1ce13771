// flags: --buffer-mark-manual-deallocation --one-shot-bufferize=bufferize-function-boundaries --ownership-based-buffer-deallocation=drop-marks
func.func @f(%given: memref<f32>, %x: f32) -> (memref<f32>, f32) {
  %own = memref.alloc() : memref<f32>
  %t = tensor.from_elements %x : tensor<f32>
  %y = tensor.extract %t[] : tensor<f32>
  return %given, %y : memref<f32>, f32
}
// ----- output -----
module {
  func.func @f(%arg0: memref<f32>, %arg1: f32) -> (memref<f32>, f32) {
    %alloc = memref.alloc() : memref<f32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<f32>
    memref.store %arg1, %alloc_0[] : memref<f32>
    %0 = memref.load %alloc_0[] : memref<f32>
    memref.dealloc %alloc_0 : memref<f32>
    return %arg0, %0 : memref<f32>, f32
  }
}
