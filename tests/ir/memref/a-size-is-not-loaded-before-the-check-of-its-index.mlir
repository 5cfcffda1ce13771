// flags: --canonicalize
func.func @f(%m: memref<?xf32>, %shape: memref<2xindex>, %i: index, %is_valid: i1) -> index {
  %v = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  cf.assert %is_valid, "no such dimension"
  %size = memref.dim %v, %i : memref<?x?xf32>
  return %size : index
}
// unlike MLIR (sound): it loads the size before the assertion has checked the index
// ----- output -----
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<2xindex>, %arg2: index, %arg3: i1) -> index {
    %reshape = memref.reshape %arg0(%arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    cf.assert %arg3, "no such dimension"
    %dim = memref.dim %reshape, %arg2 : memref<?x?xf32>
    return %dim : index
  }
}
