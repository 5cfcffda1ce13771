// command: run
func.func @main(%a: i8) { return }
