// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @reread(%x: f32, %n: index, %out: memref<f32>) {
  %room = tensor.empty() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  affine.for %i = 0 to %n {
    %raised = linalg.exp ins(%filled : tensor<2xf32>) outs(%room : tensor<2xf32>) -> tensor<2xf32>
    %element = tensor.extract %raised[%i] : tensor<2xf32>
    memref.store %element, %out[] : memref<f32>
  }
  return
}
// unlike MLIR (sound): MLIR writes over the filled tensor in the first turn
// ----- output -----
module {
  func.func @reread(%arg0: f32, %arg1: index, %arg2: memref<f32>) {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
    %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
    linalg.fill ins(%arg0 : f32) outs(%alloc_0 : memref<2xf32>)
    affine.for %arg3 = 0 to %arg1 {
      linalg.exp ins(%alloc_0 : memref<2xf32>) outs(%alloc : memref<2xf32>)
      %0 = memref.load %alloc[%arg3] : memref<2xf32>
      memref.store %0, %arg2[] : memref<f32>
    }
    return
  }
}
