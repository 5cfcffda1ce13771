// command: run
// status: 1
func.func @main() -> tensor<2xi8> {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %0 = tensor.extract_slice %t[%c2] [2] [1] : tensor<3xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}
// ----- errors -----
<stdin>:6:8: error: 'tensor.extract_slice' is out of bounds: offset 2, size 2 and stride 1 in dimension 0, whose size is 3
  %0 = tensor.extract_slice %t[%c2] [2] [1] : tensor<3xi8> to tensor<2xi8>
       ^
