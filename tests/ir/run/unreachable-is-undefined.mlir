// command: run
func.func @main() {
  ub.unreachable
}
