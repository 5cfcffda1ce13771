// command: emit --llvm
// flags: --allow-unregistered-dialect
func.func @f() {
  "other.op"() : () -> ()
  return
}
