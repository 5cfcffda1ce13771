// command: run
// flags: --linalg-tile="tile-sizes=0,2 peel op=linalg.conv_1d"
func.func private @convolve(%in: tensor<?xi32>, %out: tensor<?xi32>) -> tensor<?xi32> {
  %filter = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %0 = linalg.conv_1d ins(%in, %filter : tensor<?xi32>, tensor<5xi32>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
func.func private @ones(%inputs: index, %outputs: index) -> tensor<?xi32> {
  %one = arith.constant 1 : i32
  %in = tensor.splat %one[%inputs] : tensor<?xi32>
  %out = tensor.splat %one[%outputs] : tensor<?xi32>
  %0 = call @convolve(%in, %out) : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
func.func @main() -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %none = call @ones(%c2, %c0) : (index, index) -> tensor<?xi32>
  %two = call @ones(%c6, %c2) : (index, index) -> tensor<?xi32>
  return %none, %two : tensor<?xi32>, tensor<?xi32>
}
// ----- output -----
[]
[16, 16]
