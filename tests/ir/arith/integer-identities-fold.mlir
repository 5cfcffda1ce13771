// flags: --canonicalize
func.func @to_the_operand(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %least = arith.constant -128 : i8
  %r0 = arith.addi %zero, %x : i8
  %r1 = arith.subi %x, %zero : i8
  %r2 = arith.muli %x, %one : i8
  %r3 = arith.divsi %x, %one : i8
  %r4 = arith.ceildivui %x, %one : i8
  %r5 = arith.andi %x, %ones : i8
  %r6 = arith.ori %x, %zero : i8
  %r7 = arith.xori %x, %zero : i8
  %r8 = arith.shli %x, %zero : i8
  %r9 = arith.maxsi %x, %least : i8
  %r10 = arith.minui %x, %ones : i8
  %r11 = arith.minsi %x, %x : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @to_a_constant(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %not = arith.xori %x, %ones : i8
  %r0 = arith.subi %x, %x : i8
  %r1 = arith.muli %x, %zero : i8
  %r2 = arith.remui %x, %one : i8
  %r3 = arith.andi %x, %zero : i8
  %r4 = arith.andi %not, %x : i8
  %r5 = arith.xori %x, %x : i8
  %r6 = arith.ori %x, %not : i8
  %r7 = arith.maxui %x, %ones : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i8, i8, i8, i8, i8, i8, i8, i8
}
func.func @cancelling(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %sum = arith.addi %x, %y : i8
  %less = arith.subi %x, %y : i8
  %mix = arith.xori %x, %y : i8
  %times = arith.muli %x, %y overflow<nsw> : i8
  %r0 = arith.subi %sum, %x : i8
  %r1 = arith.addi %y, %less : i8
  %r2 = arith.subi %x, %less : i8
  %r3 = arith.xori %y, %mix : i8
  %r4 = arith.divsi %times, %y : i8
  return %r0, %r1, %r2, %r3, %r4 : i8, i8, i8, i8, i8
}
func.func @absorbing(%x: i8, %y: i8) -> (i8, i8) {
  %both = arith.andi %x, %y : i8
  %r0 = arith.andi %x, %both : i8
  %r1 = arith.andi %both, %y : i8
  return %r0, %r1 : i8, i8
}
func.func @but_not_a_product_that_may_wrap(%x: i8, %y: i8) -> i8 {
  %times = arith.muli %x, %y overflow<nsw> : i8
  %r0 = arith.divui %times, %y : i8
  return %r0 : i8
}
func.func @nor_without_a_size(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r0 = arith.subi %x, %x : tensor<?xi8>
  return %r0 : tensor<?xi8>
}
func.func @extended(%x: i8) -> (i8, i1, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %a:2 = arith.addui_extended %x, %zero : i8, i1
  %b:2 = arith.mului_extended %x, %one : i8
  %c:2 = arith.mulsi_extended %x, %one : i8
  %d:2 = arith.mului_extended %zero, %x : i8
  return %a#0, %a#1, %b#1, %c#1, %d#0 : i8, i1, i8, i8, i8
}
func.func @unused_halves(%x: i8, %y: i8) -> (i8, i8) {
  %a:2 = arith.addui_extended %x, %y : i8, i1
  %b:2 = arith.mulsi_extended %x, %y : i8
  return %a#0, %b#0 : i8, i8
}
// unlike MLIR (stronger): x - (x - y) is y, and an extended sign test is a shift
// ----- output -----
module {
  func.func @to_the_operand(%arg0: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
    return %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
  }
  func.func @to_a_constant(%arg0: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8) {
    %c-1_i8 = arith.constant -1 : i8
    %c0_i8 = arith.constant 0 : i8
    return %c0_i8, %c0_i8, %c0_i8, %c0_i8, %c0_i8, %c0_i8, %c-1_i8, %c-1_i8 : i8, i8, i8, i8, i8, i8, i8, i8
  }
  func.func @cancelling(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8, i8) {
    return %arg1, %arg0, %arg1, %arg0, %arg0 : i8, i8, i8, i8, i8
  }
  func.func @absorbing(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = arith.andi %arg0, %arg1 : i8
    return %0, %0 : i8, i8
  }
  func.func @but_not_a_product_that_may_wrap(%arg0: i8, %arg1: i8) -> i8 {
    %0 = arith.muli %arg0, %arg1 overflow<nsw> : i8
    %1 = arith.divui %0, %arg1 : i8
    return %1 : i8
  }
  func.func @nor_without_a_size(%arg0: tensor<?xi8>) -> tensor<?xi8> {
    %0 = arith.subi %arg0, %arg0 : tensor<?xi8>
    return %0 : tensor<?xi8>
  }
  func.func @extended(%arg0: i8) -> (i8, i1, i8, i8, i8) {
    %false = arith.constant false
    %c0_i8 = arith.constant 0 : i8
    %c7_i8 = arith.constant 7 : i8
    %0 = arith.shrsi %arg0, %c7_i8 : i8
    return %arg0, %false, %c0_i8, %0, %c0_i8 : i8, i1, i8, i8, i8
  }
  func.func @unused_halves(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = arith.addi %arg0, %arg1 : i8
    %1 = arith.muli %arg0, %arg1 : i8
    return %0, %1 : i8, i8
  }
}
