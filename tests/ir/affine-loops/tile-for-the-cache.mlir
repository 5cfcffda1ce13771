// flags: --affine-loop-tile=cache-size=8 --mlir-print-local-scope
func.func @transpose(%from: memref<256x256xf32>, %to: memref<256x256xf32> {llvm.noalias}) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      %x = affine.load %from[%i, %j] : memref<256x256xf32>
      affine.store %x, %to[%j, %i] : memref<256x256xf32>
    }
  }
  return
}
// unlike MLIR (own): the size is a power of two at which a tile of each memref fits
// ----- output -----
module {
  func.func @transpose(%arg0: memref<256x256xf32>, %arg1: memref<256x256xf32> {llvm.noalias}) {
    affine.for %arg2 = 0 to 256 step 32 {
      affine.for %arg3 = 0 to 256 step 32 {
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 32)>(%arg2) {
          affine.for %arg5 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 32)>(%arg3) {
            %0 = affine.load %arg0[%arg4, %arg5] : memref<256x256xf32>
            affine.store %0, %arg1[%arg5, %arg4] : memref<256x256xf32>
          }
        }
      }
    }
    return
  }
}
