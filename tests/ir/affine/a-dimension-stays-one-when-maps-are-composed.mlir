// flags: --canonicalize --mlir-print-local-scope
func.func @f(%m: memref<?xf32>, %a: index, %b: index, %x: f32) {
  affine.for %i = 0 to 8 {
    %may_trap = arith.divsi %a, %b : index
    %joined = affine.linearize_index [%i, %may_trap] by (4) : index
    %next = affine.apply affine_map<()[j] -> (j + 1)>()[%joined]
    affine.store %x, %m[%next] : memref<?xf32>
  }
  return
}
// unlike MLIR (failure): it takes no dimension that is computed from a division within the loop.
// ----- output -----
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: index, %arg2: index, %arg3: f32) {
    affine.for %arg4 = 0 to 8 {
      %0 = arith.divsi %arg1, %arg2 : index
      %1 = affine.linearize_index [%arg4, %0] by (4) : index
      affine.store %arg3, %arg0[%1 + 1] : memref<?xf32>
    }
    return
  }
}
