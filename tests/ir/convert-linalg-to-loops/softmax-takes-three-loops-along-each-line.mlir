// flags: --convert-linalg-to-affine-loops --check-semantics
func.func @f(%a: memref<2x3x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.softmax dimension(1) ins(%a : memref<2x3x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<2x3x4xf32>, %arg1: memref<2x3x4xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0x7FC00000 : f32
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 4 {
        %0 = affine.for %arg4 = 0 to 3 iter_args(%arg5 = %cst_0) -> (f32) {
          %2 = affine.load %arg0[%arg2, %arg4, %arg3] : memref<2x3x4xf32>
          %3 = arith.maxnumf %arg5, %2 : f32
          affine.yield %3 : f32
        }
        %1 = affine.for %arg4 = 0 to 3 iter_args(%arg5 = %cst) -> (f32) {
          %2 = affine.load %arg0[%arg2, %arg4, %arg3] : memref<2x3x4xf32>
          %3 = arith.subf %2, %0 : f32
          %4 = math.exp %3 : f32
          affine.store %4, %arg1[%arg2, %arg4, %arg3] : memref<2x3x4xf32>
          %5 = arith.addf %arg5, %4 : f32
          affine.yield %5 : f32
        }
        affine.for %arg4 = 0 to 3 {
          %2 = affine.load %arg1[%arg2, %arg4, %arg3] : memref<2x3x4xf32>
          %3 = arith.divf %2, %1 : f32
          affine.store %3, %arg1[%arg2, %arg4, %arg3] : memref<2x3x4xf32>
        }
      }
    }
    return
  }
}
