// command: emit --llvm
// status: 1
// flags: --allow-unregistered-dialect
func.func @f() {
  "other.op"() : () -> ()
  return
}
// ----- errors -----
<stdin>:5:3: error: 'other.op' is not legal, and has no pattern
  "other.op"() : () -> ()
  ^
mica: note: only what can be lowered to `llvm` has a form in LLVM IR
