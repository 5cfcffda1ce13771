// flags: --buffer-results-to-out-params=modify-public-functions
func.func @f() -> (memref<f32> {bufferization.manual_deallocation, t.kept}) {
  %m = memref.alloc() : memref<f32>
  return %m : memref<f32>
}
// unlike MLIR (failure): it leaves the mark on the argument, which is invalid
// ----- output -----
module {
  func.func @f(%arg0: memref<f32> {t.kept}) {
    %alloc = memref.alloc() : memref<f32>
    memref.copy %alloc, %arg0 : memref<f32> to memref<f32>
    return
  }
}
