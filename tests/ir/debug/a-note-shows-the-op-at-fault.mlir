// flags: --mlir-print-op-on-diagnostic
// status: 1
func.func @f(%x: i8) -> i16 {
  return %x : i8
}
// ----- errors -----
<stdin>:4:3: error: 'func.return' has i8 as operand 0, but @f returns i16
  return %x : i8
  ^
<stdin>:4:3: note: the op is "func.return"(%outer0) : (i8) -> () // error: 'func.return' has i8 as operand 0, but @f returns i16
<stdin>:3:1: note: @f is declared here
func.func @f(%x: i8) -> i16 {
^
