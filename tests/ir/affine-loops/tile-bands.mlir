// flags: --affine-loop-tile=tile-sizes=8,4 --mlir-print-local-scope
func.func @ends_of_tiles(%m: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 1 to %n step 2 {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
func.func @wave(%m: memref<33x33xf32>) {
  affine.for %i = 1 to 33 {
    affine.for %j = 1 to 33 {
      %above = affine.load %m[%i - 1, %j] : memref<33x33xf32>
      %left = affine.load %m[%i, %j - 1] : memref<33x33xf32>
      %sum = arith.addf %above, %left : f32
      affine.store %sum, %m[%i, %j] : memref<33x33xf32>
    }
  }
  return
}
// ----- output -----
module {
  func.func @ends_of_tiles(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to 64 step 8 {
      affine.for %arg4 = 1 to %arg1 step 8 {
        affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 8)>(%arg3) {
          affine.for %arg6 = affine_map<(d0) -> (d0)>(%arg4) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%arg4)[%arg1] step 2 {
            affine.store %arg2, %arg0[%arg5, %arg6] : memref<?x?xf32>
          }
        }
      }
    }
    return
  }
  func.func @wave(%arg0: memref<33x33xf32>) {
    affine.for %arg1 = 1 to 33 step 8 {
      affine.for %arg2 = 1 to 33 step 4 {
        affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg1) to affine_map<(d0) -> (d0 + 8)>(%arg1) {
          affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2) {
            %0 = affine.load %arg0[%arg3 - 1, %arg4] : memref<33x33xf32>
            %1 = affine.load %arg0[%arg3, %arg4 - 1] : memref<33x33xf32>
            %2 = arith.addf %0, %1 : f32
            affine.store %2, %arg0[%arg3, %arg4] : memref<33x33xf32>
          }
        }
      }
    }
    return
  }
}
