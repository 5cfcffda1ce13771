// command: run
// status: 1
func.func @main() {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to affine_map<()[n] -> (8 floordiv n)>()[%zero] {}
  return
}
// ----- errors -----
<stdin>:5:3: error: 'affine.for' has a divisor that is not positive in affine_map<()[s0] -> (8 floordiv s0)>
  affine.for %i = 0 to affine_map<()[n] -> (8 floordiv n)>()[%zero] {}
  ^
