// command: run
// status: 1
// flags: --entry compte
func.func @compute() { return }
// ----- errors -----
mica: error: there is no function @compte; did you mean --entry compute?
