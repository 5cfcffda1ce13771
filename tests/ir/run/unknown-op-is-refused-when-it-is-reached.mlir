// command: run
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
