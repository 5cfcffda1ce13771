// command: run
// status: 1
func.func private @system()
func.func @main() {
  call @system() : () -> ()
  return
}
// ----- errors -----
<stdin>:5:3: error: 'func.call' calls @system, which has no body and is none of putchar, printI64, printF32, printF64 and printNewline
  call @system() : () -> ()
  ^
