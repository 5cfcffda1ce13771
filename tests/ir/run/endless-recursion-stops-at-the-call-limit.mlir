// command: run
// status: 1
// flags: --call-limit 3
func.func @main() {
  call @main() : () -> ()
  return
}
// ----- errors -----
<stdin>:5:3: error: 'func.call' is past the limit of 3 nested calls
  call @main() : () -> ()
  ^
<stdin>:5:3: note: called from @main
<stdin>:5:3: note: called from @main
