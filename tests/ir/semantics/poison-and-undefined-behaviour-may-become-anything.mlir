// flags: --patterns inputs/wrong.rules --check-semantics 
func.func @poison(%x: i8, %y: i8) -> i8 {
  %far = arith.constant 64 : i8
  %amount = arith.ori %y, %far : i8
  %poison = arith.shli %x, %amount : i8
  %0 = arith.maxsi %x, %poison : i8
  return %0 : i8
}
func.func @undefined(%x: i8, %y: i8) -> i8 {
  %0 = arith.divui %x, %y : i8
  %1 = arith.subi %0, %0 : i8
  return %1 : i8
}
// ----- output -----
module {
  func.func @poison(%arg0: i8, %arg1: i8) -> i8 {
    return %arg0 : i8
  }
  func.func @undefined(%arg0: i8, %arg1: i8) -> i8 {
    %c0_i8 = arith.constant 0 : i8
    return %c0_i8 : i8
  }
}
