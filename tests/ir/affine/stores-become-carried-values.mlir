// flags: --mem2reg --mlir-print-local-scope
func.func @f(%n: index, %x: f32) -> f32 {
  %cell = memref.alloca() : memref<f32>
  affine.store %x, %cell[] : memref<f32>
  affine.for %i = 0 to %n {
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      %0 = affine.load %cell[] : memref<f32>
      %1 = arith.addf %0, %x : f32
      affine.store %1, %cell[] : memref<f32>
    }
  }
  %2 = affine.load %cell[] : memref<f32>
  return %2 : f32
}
// unlike MLIR (stronger): it promotes no memory that affine ops use.
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: f32) -> f32 {
    %0 = affine.for %arg2 = 0 to %arg0 iter_args(%arg3 = %arg1) -> (f32) {
      %1 = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%arg2) -> f32 {
        %2 = arith.addf %arg3, %arg1 : f32
        affine.yield %2 : f32
      } else {
        affine.yield %arg3 : f32
      }
      affine.yield %1 : f32
    }
    return %0 : f32
  }
}
