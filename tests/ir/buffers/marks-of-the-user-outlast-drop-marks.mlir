// flags: --buffer-mark-manual-deallocation --ownership-based-buffer-deallocation=drop-marks
func.func @f(%given: memref<f32>) -> (memref<f32> {bufferization.manual_deallocation}, memref<f32>) {
  %marked = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
  %plain = memref.alloc() : memref<f32>
  return %given, %given : memref<f32>, memref<f32>
}
// ----- output -----
module {
  func.func @f(%arg0: memref<f32>) -> (memref<f32> {bufferization.manual_deallocation}, memref<f32>) {
    %alloc = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
    %alloc_0 = memref.alloc() : memref<f32>
    return %arg0, %arg0 : memref<f32>, memref<f32>
  }
}
