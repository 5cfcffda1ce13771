// command: run
// status: 1
func.func @main() {
  ub.unreachable
}
// ----- errors -----
<stdin>:4:3: error: 'ub.unreachable' was reached
  ub.unreachable
  ^
