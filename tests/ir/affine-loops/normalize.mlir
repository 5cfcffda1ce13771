// flags: --affine-loop-normalize=promote-single-iter --canonicalize --mlir-print-local-scope
func.func @f(%m: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %i = 3 to min affine_map<()[n] -> (n, 40)>()[%n] step 2 {
    affine.for %j = 5 to 6 {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  affine.parallel (%i, %j) = (1, symbol(%n)) to (9, 64) step (4, 1) {
    affine.store %x, %m[%i, %j] : memref<?x?xf32>
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to min affine_map<()[s0] -> ((s0 - 3) ceildiv 2, 19)>()[%arg1] {
      affine.store %arg2, %arg0[%arg3 * 2 + 3, 5] : memref<?x?xf32>
    }
    affine.parallel (%arg3, %arg4) = (0, 0) to (2, -symbol(%arg1) + 64) {
      affine.store %arg2, %arg0[%arg3 * 4 + 1, %arg4 + symbol(%arg1)] : memref<?x?xf32>
    }
    return
  }
}
