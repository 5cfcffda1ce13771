// command: run
// status: 1
func.func @main() {
  %false = arith.constant false
  cf.assert %false, "the {} invariant"
  return
}
// ----- errors -----
<stdin>:5:3: error: 'cf.assert' failed: the {} invariant
  cf.assert %false, "the {} invariant"
  ^
