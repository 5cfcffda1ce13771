// flags: --linalg-tile="tile-sizes=4 peel" --remarks-filter=.* -o /dev/null
func.func @f(%in: tensor<2xi32>, %filter: tensor<5xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %out = tensor.empty(%c0) : tensor<?xi32>
  %0 = linalg.conv_1d ins(%in, %filter : tensor<2xi32>, tensor<5xi32>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
// ----- errors -----
<stdin>:5:8: remark: [Missed] Category:linalg-tile | Function=f | 'linalg.conv_1d' has no loops with sizes and strided operands to work on
  %0 = linalg.conv_1d ins(%in, %filter : tensor<2xi32>, tensor<5xi32>) outs(%out : tensor<?xi32>) -> tensor<?xi32>
       ^
