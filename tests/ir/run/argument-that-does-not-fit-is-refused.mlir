// command: run
// status: 1
// flags: --arg 256
func.func @main(%a: i8) { return }
// ----- errors -----
<stdin>:4:1: error: 'func.func' takes i8 as input 0, which '256' is not
func.func @main(%a: i8) { return }
^
