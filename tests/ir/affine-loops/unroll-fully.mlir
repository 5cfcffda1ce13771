// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=2},canonicalize))"
func.func @within_a_tile(%m: memref<8x2xf32>, %x: f32) {
  affine.for %tile = 0 to 8 step 2 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to affine_map<(t) -> (t + 2)>(%tile) {
      affine.for %j = 0 to 2 {
        affine.store %x, %m[%i, %j] : memref<8x2xf32>
      }
    }
  }
  return
}
// ----- output -----
module {
  func.func @within_a_tile(%arg0: memref<8x2xf32>, %arg1: f32) {
    affine.for %arg2 = 0 to 8 step 2 {
      affine.store %arg1, %arg0[%arg2, 0] : memref<8x2xf32>
      affine.store %arg1, %arg0[%arg2, 1] : memref<8x2xf32>
      affine.store %arg1, %arg0[%arg2 + 1, 0] : memref<8x2xf32>
      affine.store %arg1, %arg0[%arg2 + 1, 1] : memref<8x2xf32>
    }
    return
  }
}
