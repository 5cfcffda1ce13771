// command: run
// flags: --arg 256
func.func @main(%a: i8) { return }
