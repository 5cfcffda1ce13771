// command: run
// status: 1
func.func @main() -> i8 {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i8
  %static = ub.poison : tensor<2xi8>
  %half = tensor.insert %nine into %static[%c1] : tensor<2xi8>
  %known = tensor.extract %half[%c1] : tensor<2xi8>
  vector.print %known : i8
  %dynamic = ub.poison : tensor<?xi8>
  %0 = tensor.extract %dynamic[%c1] : tensor<?xi8>
  return %0 : i8
}
// ----- output -----
9
// ----- errors -----
<stdin>:11:8: error: 'tensor.extract' uses poison as a tensor with dynamic sizes
  %0 = tensor.extract %dynamic[%c1] : tensor<?xi8>
       ^
