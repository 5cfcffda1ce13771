// command: run
// status: 1
func.func @main() -> tensor<?xi8> {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<1> : tensor<3xi8>
  %init = tensor.empty(%c2) : tensor<?xi8>
  %0 = linalg.copy ins(%t : tensor<3xi8>) outs(%init : tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
// ----- errors -----
<stdin>:7:8: error: 'linalg.copy' has a loop of size 3 over dimension 0 of operand 1, whose size is 2
  %0 = linalg.copy ins(%t : tensor<3xi8>) outs(%init : tensor<?xi8>) -> tensor<?xi8>
       ^
