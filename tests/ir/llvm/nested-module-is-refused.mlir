// command: emit --llvm
// status: 1
func.func private @f()
module @inner {}
// ----- errors -----
<stdin>:4:1: error: 'builtin.module' is neither a function nor a global, so it has no place in a module of LLVM IR
module @inner {}
^
