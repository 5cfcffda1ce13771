// flags: --linalg-vectorize --cse
func.func @f(%a: tensor<2x3xf32>, %x: tensor<3xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %result = linalg.matvec ins(%a, %x : tensor<2x3xf32>, tensor<3xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}
// ----- output -----
#map = affine_map<(d0) -> (0, d0)>
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f32
    %0 = vector.transfer_read %arg0[%c0, %c0], %cst {in_bounds = [true, false]} : tensor<2x3xf32>, vector<2x4xf32>
    %1 = vector.transfer_read %arg1[%c0], %cst {in_bounds = [true, false], permutation_map = #map} : tensor<3xf32>, vector<2x4xf32>
    %2 = arith.mulf %0, %1 : vector<2x4xf32>
    %3 = vector.transfer_read %arg2[%c0], %cst {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %4 = vector.create_mask %c2, %c3 : vector<2x4xi1>
    %5 = vector.mask %4 { vector.multi_reduction <add>, %2, %3 [1] : vector<2x4xf32> to vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
    %6 = vector.transfer_write %5, %arg2[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>
    return %6 : tensor<2xf32>
  }
}
