// flags: --canonicalize --check-semantics
func.func @f(%given: memref<2xi32>) -> memref<2xi32> {
  %copy = bufferization.clone %given : memref<2xi32> to memref<2xi32>
  memref.dealloc %given : memref<2xi32>
  return %copy : memref<2xi32>
}
// ----- output -----
module {
  func.func @f(%arg0: memref<2xi32>) -> memref<2xi32> {
    return %arg0 : memref<2xi32>
  }
}
