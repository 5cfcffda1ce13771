// command: run
func.func private @system()
func.func @main() {
  call @system() : () -> ()
  return
}
