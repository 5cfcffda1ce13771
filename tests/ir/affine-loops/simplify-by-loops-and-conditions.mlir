// flags: --pass-pipeline="builtin.module(func.func(affine-simplify-structures))"
func.func @f(%m: memref<?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to min affine_map<(i)[n] -> (i, n)>(%i)[%n] {
      %open = affine.min affine_map<(i, j) -> (i - j, 4)>(%i, %j)
      affine.if affine_set<(i, j) : (i - j - 1 >= 0, 3 - i >= 0)>(%i, %j) {
        affine.store %open, %m[%j mod 4 + %i floordiv 4] : memref<?xindex>
      }
      affine.if affine_set<(j)[n] : (j - 8 >= 0, 9 - n >= 0)>(%j)[%n] {
        affine.store %i, %m[0] : memref<?xindex>
      }
    }
  }
  return
}
// unlike MLIR (stronger): the loops and conditions around an op bound the inputs of its maps
// ----- output -----
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (4, d0 - d1)>
#set = affine_set<(d0) : (-d0 + 3 >= 0)>
module {
  func.func @f(%arg0: memref<?xindex>, %arg1: index) {
    affine.for %arg2 = 0 to %arg1 {
      affine.for %arg3 = 0 to #map(%arg2) {
        %0 = affine.min #map1(%arg2, %arg3)
        affine.if #set(%arg2) {
          affine.store %0, %arg0[%arg3] : memref<?xindex>
        }
      }
    }
    return
  }
}
