// In a dialect that Mica lacks, for `mica trace`.
func.func @grow(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  %size = tosa.abs %b : (tensor<4xf32>) -> tensor<4xf32>
  %root = tosa.rsqrt %size : (tensor<4xf32>) -> tensor<4xf32>
  return %root : tensor<4xf32>
}
