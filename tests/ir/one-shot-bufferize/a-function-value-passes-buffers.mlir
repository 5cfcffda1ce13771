// flags: --one-shot-bufferize=bufferize-function-boundaries
func.func private @make() -> tensor<2xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @caller() -> tensor<2xf32> {
  %f = constant @make : () -> tensor<2xf32>
  %0 = call_indirect %f() : () -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
// unlike MLIR (failure): MLIR does not bufferize an indirect call
// ----- output -----
module {
  func.func private @make() -> memref<2xf32, strided<[?], offset: ?>> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
    %cast = memref.cast %alloc : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
    return %cast : memref<2xf32, strided<[?], offset: ?>>
  }
  func.func @caller() -> memref<2xf32, strided<[?], offset: ?>> {
    %f = constant @make : () -> memref<2xf32, strided<[?], offset: ?>>
    %0 = call_indirect %f() : () -> memref<2xf32, strided<[?], offset: ?>>
    return %0 : memref<2xf32, strided<[?], offset: ?>>
  }
}
