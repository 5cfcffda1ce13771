// flags: --canonicalize
func.func @decided(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %no = arith.constant false
  %same = arith.cmpi eq, %x, %y : i8
  %other = arith.cmpi ne, %y, %x : i8
  %r0 = arith.select %no, %x, %y : i8
  %r1 = arith.select %c, %x, %x : i8
  %r2 = arith.select %same, %x, %y : i8
  %r3 = arith.select %other, %x, %y : i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}
func.func @nested_or_negated(%c: i1, %z: i8, %x: i8, %y: i8) -> (i8, i8, i8) {
  %yes = arith.constant true
  %inner = arith.select %c, %x, %y : i8
  %not = arith.xori %c, %yes : i1
  %r0 = arith.select %c, %inner, %z : i8
  %r1 = arith.select %c, %z, %inner : i8
  %r2 = arith.select %not, %x, %z : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @of_zero_and_one(%c: i1) -> (i1, i1, i8, i8) {
  %yes = arith.constant true
  %no = arith.constant false
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r0 = arith.select %c, %yes, %no : i1
  %r1 = arith.select %c, %no, %yes : i1
  %r2 = arith.select %c, %one, %zero : i8
  %r3 = arith.select %c, %zero, %one : i8
  return %r0, %r1, %r2, %r3 : i1, i1, i8, i8
}
func.func @logic_would_spread_poison(%c: i1, %d: i1) -> i1 {
  %no = arith.constant false
  %r0 = arith.select %c, %d, %no : i1
  return %r0 : i1
}
// ----- output -----
module {
  func.func @decided(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8, i8, i8) {
    return %arg2, %arg1, %arg2, %arg1 : i8, i8, i8, i8
  }
  func.func @nested_or_negated(%arg0: i1, %arg1: i8, %arg2: i8, %arg3: i8) -> (i8, i8, i8) {
    %0 = arith.select %arg0, %arg2, %arg1 : i8
    %1 = arith.select %arg0, %arg1, %arg3 : i8
    %2 = arith.select %arg0, %arg1, %arg2 : i8
    return %0, %1, %2 : i8, i8, i8
  }
  func.func @of_zero_and_one(%arg0: i1) -> (i1, i1, i8, i8) {
    %true = arith.constant true
    %0 = arith.xori %arg0, %true : i1
    %1 = arith.extui %arg0 : i1 to i8
    %2 = arith.xori %arg0, %true : i1
    %3 = arith.extui %2 : i1 to i8
    return %arg0, %0, %1, %3 : i1, i1, i8, i8
  }
  func.func @logic_would_spread_poison(%arg0: i1, %arg1: i1) -> i1 {
    %false = arith.constant false
    %0 = arith.select %arg0, %arg1, %false : i1
    return %0 : i1
  }
}
