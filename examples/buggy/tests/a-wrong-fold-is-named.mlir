// flags: --cse --canonicalize --check-semantics
// status: 1
func.func @f(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %zero = arith.subi %one, %one : i32
  %far = buggy.distance %x, %zero : i32
  %same = arith.muli %y, %one : i32
  %result = arith.xori %far, %same : i32
  return %result : i32
}
