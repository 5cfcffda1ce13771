// flags: --affine-loop-tile="tile-size=8 separate" --mlir-print-local-scope
func.func @fill(%m: memref<?x10xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 10 {
      affine.store %x, %m[%i, %j] : memref<?x10xf32>
    }
  }
  return
}
// ----- output -----
module {
  func.func @fill(%arg0: memref<?x10xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to %arg1 step 8 {
      affine.for %arg4 = 0 to 10 step 8 {
        affine.if affine_set<(d0, d1)[s0] : (-d0 + s0 - 8 >= 0, -d1 + 2 >= 0)>(%arg3, %arg4)[%arg1] {
          affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 8)>(%arg3) {
            affine.for %arg6 = affine_map<(d0) -> (d0)>(%arg4) to affine_map<(d0) -> (d0 + 8)>(%arg4) {
              affine.store %arg2, %arg0[%arg5, %arg6] : memref<?x10xf32>
            }
          }
        } else {
          affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%arg3)[%arg1] {
            affine.for %arg6 = affine_map<(d0) -> (d0)>(%arg4) to min affine_map<(d0) -> (d0 + 8, 10)>(%arg4) {
              affine.store %arg2, %arg0[%arg5, %arg6] : memref<?x10xf32>
            }
          }
        }
      }
    }
    return
  }
}
