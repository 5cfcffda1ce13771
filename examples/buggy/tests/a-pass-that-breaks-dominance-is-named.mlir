// flags: --cse --sink-constants
// status: 1
func.func @f(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %sum = arith.addi %x, %three : i32
  %product = arith.muli %sum, %three : i32
  return %product : i32
}
