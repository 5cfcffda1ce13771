// flags: --inline
func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func private @fourth(%x: i32) -> i32 {
  %a = call @square(%x) : (i32) -> i32
  %b = call @square(%a) : (i32) -> i32
  return %b : i32
}
func.func private @never_called() {
  return
}
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %r = call @fourth(%three) : (i32) -> i32
  return %r : i32
}
// ----- output -----
module {
  func.func @main() -> i32 {
    %c81_i32 = arith.constant 81 : i32
    return %c81_i32 : i32
  }
}
