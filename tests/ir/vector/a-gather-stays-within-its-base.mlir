// command: run
// status: 1
func.func @main() {
  %one = arith.constant 1 : index
  %t = arith.constant dense<5> : tensor<3xi8>
  %offsets = arith.constant dense<[-1, -2]> : vector<2xi8>
  %all = arith.constant dense<true> : vector<2xi1>
  %0 = vector.gather %t[%one][%offsets], %all, %offsets
      : tensor<3xi8>, vector<2xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>
  return
}
// ----- errors -----
<stdin>:8:8: error: 'vector.gather' is out of bounds: index -1 in dimension 0, whose size is 3
  %0 = vector.gather %t[%one][%offsets], %all, %offsets
       ^
