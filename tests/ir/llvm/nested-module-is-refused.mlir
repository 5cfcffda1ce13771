// command: emit --llvm
func.func private @f()
module @inner {}
