// command: run
// flags: --entry compte
func.func @compute() { return }
