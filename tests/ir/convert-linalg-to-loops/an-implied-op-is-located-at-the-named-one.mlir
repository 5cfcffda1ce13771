// flags: --convert-linalg-to-loops --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%a: memref<f32>, %out: memref<f32>) {
  linalg.exp ins(%a : memref<f32>) outs(%out : memref<f32>)
  return
}
// unlike MLIR (own): Its `math.exp` has an unknown location, where a debugger could not stop.
// ----- output -----
module {
  func.func @f(%arg0: memref<f32> loc("<stdin>":2:14), %arg1: memref<f32> loc("<stdin>":2:31)) {
    %0 = memref.load %arg0[] : memref<f32> loc("<stdin>":3:3)
    %1 = math.exp %0 : f32 loc("<stdin>":3:3)
    memref.store %1, %arg1[] : memref<f32> loc("<stdin>":3:3)
    return loc("<stdin>":4:3)
  } loc("<stdin>":2:1)
} loc("<stdin>":0:0)
