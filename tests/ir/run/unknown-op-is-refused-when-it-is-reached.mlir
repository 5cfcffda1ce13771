// command: run
// status: 1
// flags: --allow-unregistered-dialect
func.func private @putchar(i32) -> i32
func.func private @printNewline()
func.func @main() {
  %letter = arith.constant 65 : i32
  %0 = call @putchar(%letter) : (i32) -> i32
  call @printNewline() : () -> ()
  "other.op"() : () -> ()
  return
}
// ----- output -----
A
// ----- errors -----
<stdin>:10:3: error: 'other.op' cannot be run: it has no evaluation
  "other.op"() : () -> ()
  ^
