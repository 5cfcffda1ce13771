// command: run
// status: 1
func.func @main() -> tensor<3xi8> {
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %twice = tensor.extract_slice %t[1] [2] [0] : tensor<3xi8> to tensor<2xi8>
  %0 = tensor.insert_slice %twice into %t[0] [2] [0] : tensor<2xi8> into tensor<3xi8>
  return %0 : tensor<3xi8>
}
// ----- errors -----
<stdin>:6:8: error: 'tensor.insert_slice' inserts several elements with a stride of 0
  %0 = tensor.insert_slice %twice into %t[0] [2] [0] : tensor<2xi8> into tensor<3xi8>
       ^
