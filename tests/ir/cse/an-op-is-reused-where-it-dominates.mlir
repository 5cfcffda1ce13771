// flags: --cse
func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %sum = arith.addi %x, %y : i32
  %dead = arith.subi %x, %y : i32
  cf.cond_br %c, ^left(%sum : i32), ^right
^left(%passed: i32):
  %commuted = arith.addi %y, %x : i32
  %product = arith.muli %x, %y : i32
  return %commuted, %product : i32, i32
^right:
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %not_dominated = arith.muli %x, %y : i32
  return %flagged, %not_dominated : i32, i32
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %0 = arith.addi %arg1, %arg2 : i32
    cf.cond_br %arg0, ^bb1(%0 : i32), ^bb2
  ^bb1(%1: i32):  // pred: ^bb0
    %2 = arith.muli %arg1, %arg2 : i32
    return %0, %2 : i32, i32
  ^bb2:  // pred: ^bb0
    %3 = arith.addi %arg1, %arg2 overflow<nsw> : i32
    %4 = arith.muli %arg1, %arg2 : i32
    return %3, %4 : i32, i32
  }
}
