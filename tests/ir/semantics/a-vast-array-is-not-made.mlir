// flags: --canonicalize --check-semantics -o /dev/null
func.func @f() -> tensor<1000000000xi8> {
  %ones = arith.constant dense<1> : tensor<1000000000xi8>
  return %ones : tensor<1000000000xi8>
}
// ----- errors -----
<stdin>:2:1: warning: could not check @f: 'arith.constant' makes an array of more than 12800000 elements
func.func @f() -> tensor<1000000000xi8> {
^
