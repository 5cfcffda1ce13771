// command: run
// status: 1
func.func @main() -> tensor<2xi8> {
  %t = arith.constant dense<1> : tensor<2xi8>
  %vague = ub.poison : tensor<?xi8>
  %0 = linalg.div ins(%t, %vague : tensor<2xi8>, tensor<?xi8>) outs(%t : tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
// ----- errors -----
<stdin>:6:8: error: 'linalg.div' has poison for an operand that it loops over
  %0 = linalg.div ins(%t, %vague : tensor<2xi8>, tensor<?xi8>) outs(%t : tensor<2xi8>) -> tensor<2xi8>
       ^
