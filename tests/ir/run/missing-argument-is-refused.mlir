// command: run
// status: 1
func.func @main(%a: i8) { return }
// ----- errors -----
<stdin>:3:1: error: 'func.func' needs one --arg for each of its 1 inputs, but was given 0
func.func @main(%a: i8) { return }
^
