// flags: --canonicalize
func.func @f(%t: tensor<0x?xf32>, %n: index) -> tensor<0x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [0, %n] : tensor<?xf32> into tensor<0x?xf32>
  return %0 : tensor<0x?xf32>
}
// unlike MLIR (sound): the second size is `%n`, and need not be that of the source
// ----- output -----
module {
  func.func @f(%arg0: tensor<0x?xf32>, %arg1: index) -> tensor<0x?xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [0, %arg1] : tensor<?xf32> into tensor<0x?xf32>
    return %expanded : tensor<0x?xf32>
  }
}
