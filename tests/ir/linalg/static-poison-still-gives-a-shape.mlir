// command: run
func.func @main() -> (tensor<3xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?xf32>) {
  %x = arith.constant 1.0 : f32
  %line = ub.poison : tensor<3xf32>
  %square = ub.poison : tensor<2x2xf32>
  %vague = ub.poison : tensor<?xf32>
  %0 = linalg.fill ins(%x : f32) outs(%line : tensor<3xf32>) -> tensor<3xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %square : tensor<3xf32> -> tensor<2x2xf32>
  %2 = linalg.pack %line padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %square : tensor<3xf32> -> tensor<2x2xf32>
  %3 = linalg.softmax dimension(0) ins(%1 : tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = linalg.fill ins(%x : f32) outs(%vague : tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<3xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?xf32>
}
// ----- output -----
[1.000000e+00, 1.000000e+00, 1.000000e+00]
[[1.000000e+00, 1.000000e+00], [1.000000e+00, 1.000000e+00]]
[[poison, poison], [poison, 1.000000e+00]]
[[5.000000e-01, 5.000000e-01], [5.000000e-01, 5.000000e-01]]
poison
