// command: emit --llvm
// status: 1
// flags: --allow-unregistered-dialect
func.func @f() {
  "other.op"() : () -> ()
  return
}
// ----- errors -----
<stdin>:5:3: error: 'other.op' has no form in LLVM IR; lower it to the built-in dialects first
  "other.op"() : () -> ()
  ^
