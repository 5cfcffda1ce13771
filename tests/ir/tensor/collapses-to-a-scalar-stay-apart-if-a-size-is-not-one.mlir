// flags: --canonicalize
func.func @f(%t: tensor<?x2xf32>) -> tensor<f32> {
  %row = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %one = tensor.collapse_shape %row [] : tensor<?xf32> into tensor<f32>
  return %one : tensor<f32>
}
// unlike MLIR (failure): it joins them into a collapse of a size that is not 1
// ----- output -----
module {
  func.func @f(%arg0: tensor<?x2xf32>) -> tensor<f32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
    %collapsed_0 = tensor.collapse_shape %collapsed [] : tensor<?xf32> into tensor<f32>
    return %collapsed_0 : tensor<f32>
  }
}
