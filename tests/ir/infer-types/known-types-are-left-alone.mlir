// flags: --infer-types
func.func @cast(%x: memref<4xf32>) -> memref<?xf32> {
  %0 = memref.cast %x : memref<4xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}
// ----- output -----
module {
  func.func @cast(%arg0: memref<4xf32>) -> memref<?xf32> {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    return %cast : memref<?xf32>
  }
}
