// command: run
// flags: --call-limit 3
func.func @main() {
  call @main() : () -> ()
  return
}
