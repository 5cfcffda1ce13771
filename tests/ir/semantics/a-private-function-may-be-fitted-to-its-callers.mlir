// flags: --patterns inputs/wrong.rules --check-semantics --sccp
func.func private @square(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
func.func @main() -> i8 {
  %five = arith.constant 5 : i8
  %0 = call @square(%five) : (i8) -> i8
  return %0 : i8
}
// ----- output -----
module {
  func.func private @square(%arg0: i8) -> i8 {
    %c25_i8 = arith.constant 25 : i8
    return %c25_i8 : i8
  }
  func.func @main() -> i8 {
    %c5_i8 = arith.constant 5 : i8
    %c25_i8 = arith.constant 25 : i8
    %0 = call @square(%c5_i8) : (i8) -> i8
    return %c25_i8 : i8
  }
}
