// Computes 2 * (42 * x), with the waste that a front end leaves behind.
func.func @scale(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %factor = arith.muli %six, %seven : i32
  %same = arith.addi %x, %zero : i32
  %first = arith.muli %same, %factor : i32
  %second = arith.muli %x, %factor : i32
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}
