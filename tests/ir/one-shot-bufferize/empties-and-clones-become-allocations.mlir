// flags: --empty-tensor-to-alloc-tensor --convert-bufferization-to-memref
func.func @both(%n: index, %m: memref<?xf32, strided<[?], offset: ?>>) -> (tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>) {
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = bufferization.clone %m : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %0, %1 : tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>
}
// unlike MLIR (failure): MLIR refuses to convert a clone while there are tensors
// ----- output -----
module {
  func.func @both(%arg0: index, %arg1: memref<?xf32, strided<[?], offset: ?>>) -> (tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>) {
    %0 = bufferization.alloc_tensor(%arg0) : tensor<?xf32>
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg1, %c0 : memref<?xf32, strided<[?], offset: ?>>
    %alloc = memref.alloc(%dim) : memref<?xf32>
    memref.copy %arg1, %alloc : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32>
    %cast = memref.cast %alloc : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    return %0, %cast : tensor<?xf32>, memref<?xf32, strided<[?], offset: ?>>
  }
}
