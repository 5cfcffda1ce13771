// flags: --canonicalize
func.func @f(%old: memref<2xi8>) {
  %new = memref.realloc %old : memref<2xi8> to memref<4xi8>
  memref.dealloc %new : memref<4xi8>
  return
}
// unlike MLIR (sound): MLIR drops the reallocation, and so leaks the old buffer
// ----- output -----
module {
  func.func @f(%arg0: memref<2xi8>) {
    memref.dealloc %arg0 : memref<2xi8>
    return
  }
}
