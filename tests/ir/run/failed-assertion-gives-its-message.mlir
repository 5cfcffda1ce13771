// command: run
func.func @main() {
  %false = arith.constant false
  cf.assert %false, "the {} invariant"
  return
}
