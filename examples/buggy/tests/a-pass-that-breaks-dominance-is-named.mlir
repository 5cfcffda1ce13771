// flags: --cse --sink-constants
// status: 1
func.func @f(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %sum = arith.addi %x, %three : i32
  %product = arith.muli %sum, %three : i32
  return %product : i32
}
// ----- errors -----
<stdin>:5:10: error: 'arith.addi' uses operand 1 where its definition does not dominate
  %sum = arith.addi %x, %three : i32
         ^
<stdin>:4:12: note: the value is defined here
  %three = arith.constant 3 : i32
           ^
<stdin>:3:1: error: 'func.func' was left invalid by the pass 'sink-constants'
func.func @f(%x: i32) -> i32 {
^
