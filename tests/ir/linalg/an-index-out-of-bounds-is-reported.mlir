// command: run
// status: 1
func.func @main() -> tensor<?xi8> {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i8
  %t = arith.constant dense<1> : tensor<3xi8>
  %init = tensor.splat %zero[%c3] : tensor<?xi8>
  %0 = linalg.conv_1d ins(%t, %t : tensor<3xi8>, tensor<3xi8>) outs(%init : tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
// ----- errors -----
<stdin>:8:8: error: 'linalg.conv_1d' reaches index 3 in dimension 0 of operand 0, whose size is 3
  %0 = linalg.conv_1d ins(%t, %t : tensor<3xi8>, tensor<3xi8>) outs(%init : tensor<?xi8>) -> tensor<?xi8>
       ^
