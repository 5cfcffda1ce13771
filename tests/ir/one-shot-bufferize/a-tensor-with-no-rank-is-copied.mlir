// command: run
// flags: --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --convert-bufferization-to-memref --check-leaks
func.func private @flatten(%t: tensor<*xi32>) -> (tensor<4xi32>, tensor<*xi32>) {
  %shape = arith.constant dense<4> : tensor<1xindex>
  %0 = tensor.reshape %t(%shape) : (tensor<*xi32>, tensor<1xindex>) -> tensor<4xi32>
  return %0, %t : tensor<4xi32>, tensor<*xi32>
}
func.func @main() -> (tensor<4xi32>, tensor<2x2xi32>) {
  %whole = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %part = tensor.extract_slice %whole[0, 1] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
  %any = tensor.cast %part : tensor<2x2xi32> to tensor<*xi32>
  %flat, %same = call @flatten(%any) : (tensor<*xi32>) -> (tensor<4xi32>, tensor<*xi32>)
  %ranked = tensor.cast %same : tensor<*xi32> to tensor<2x2xi32>
  return %flat, %ranked : tensor<4xi32>, tensor<2x2xi32>
}
// ----- output -----
[2, 3, 5, 6]
[[2, 3], [5, 6]]
