// flags: --canonicalize
func.func @sums(%x: i8) -> (i8, i8, i8) {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %plus = arith.addi %x, %a : i8
  %minus = arith.subi %x, %a : i8
  %from = arith.subi %a, %x : i8
  %r0 = arith.addi %plus, %b : i8
  %r1 = arith.addi %minus, %b : i8
  %r2 = arith.addi %from, %b : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @differences(%x: i8) -> (i8, i8, i8, i8, i8, i8) {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %plus = arith.addi %x, %a : i8
  %minus = arith.subi %x, %a : i8
  %from = arith.subi %a, %x : i8
  %r0 = arith.subi %plus, %b : i8
  %r1 = arith.subi %minus, %b : i8
  %r2 = arith.subi %from, %b : i8
  %r3 = arith.subi %b, %plus : i8
  %r4 = arith.subi %b, %minus : i8
  %r5 = arith.subi %b, %from : i8
  return %r0, %r1, %r2, %r3, %r4, %r5 : i8, i8, i8, i8, i8, i8
}
func.func @negations(%x: i8, %y: i8) -> (i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %negated = arith.muli %y, %ones : i8
  %less = arith.subi %x, %y : i8
  %r0 = arith.addi %x, %negated : i8
  %r1 = arith.addi %negated, %x : i8
  %r2 = arith.subi %less, %x : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @only_true_flags_stay(%x: i8) -> (i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant 3 : i8
  %plus = arith.addi %x, %a overflow<nsw, nuw> : i8
  %times = arith.muli %x, %b overflow<nsw> : i8
  %r0 = arith.addi %plus, %a overflow<nsw, nuw> : i8
  %r1 = arith.muli %times, %b overflow<nsw, nuw> : i8
  return %r0, %r1 : i8, i8
}
// unlike MLIR (sound): MLIR keeps nsw although the gathered constant has overflowed
// ----- output -----
module {
  func.func @sums(%arg0: i8) -> (i8, i8, i8) {
    %c7_i8 = arith.constant 7 : i8
    %c13_i8 = arith.constant 13 : i8
    %0 = arith.addi %arg0, %c13_i8 : i8
    %1 = arith.addi %arg0, %c7_i8 : i8
    %2 = arith.subi %c13_i8, %arg0 : i8
    return %0, %1, %2 : i8, i8, i8
  }
  func.func @differences(%arg0: i8) -> (i8, i8, i8, i8, i8, i8) {
    %c7_i8 = arith.constant 7 : i8
    %c13_i8 = arith.constant 13 : i8
    %c-7_i8 = arith.constant -7 : i8
    %0 = arith.addi %arg0, %c-7_i8 : i8
    %1 = arith.subi %arg0, %c13_i8 : i8
    %2 = arith.subi %c-7_i8, %arg0 : i8
    %3 = arith.subi %c7_i8, %arg0 : i8
    %4 = arith.subi %c13_i8, %arg0 : i8
    %5 = arith.addi %arg0, %c7_i8 : i8
    return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
  }
  func.func @negations(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
    %c0_i8 = arith.constant 0 : i8
    %0 = arith.subi %arg0, %arg1 : i8
    %1 = arith.subi %arg0, %arg1 : i8
    %2 = arith.subi %c0_i8, %arg1 : i8
    return %0, %1, %2 : i8, i8, i8
  }
  func.func @only_true_flags_stay(%arg0: i8) -> (i8, i8) {
    %c9_i8 = arith.constant 9 : i8
    %c-56_i8 = arith.constant -56 : i8
    %0 = arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
    %1 = arith.muli %arg0, %c9_i8 overflow<nsw> : i8
    return %0, %1 : i8, i8
  }
}
