// command: run
// status: 1
func.func private @system()
func.func @main() {
  call @system() : () -> ()
  return
}
// ----- errors -----
<stdin>:5:3: error: 'func.call' calls @system, which has no body and is not one that `mica run` supplies
  call @system() : () -> ()
  ^
