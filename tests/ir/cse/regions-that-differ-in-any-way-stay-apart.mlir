// flags: --cse --check-semantics
// The first two differ only in the order of a sum. Each other differs from them in a flag, an op or an operand.
func.func @f(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %0 = scf.if %c -> i8 { %s = arith.addi %x, %y : i8  scf.yield %s : i8 } else { scf.yield %x : i8 }
  %1 = scf.if %c -> i8 { %s = arith.addi %y, %x : i8  scf.yield %s : i8 } else { scf.yield %x : i8 }
  %2 = scf.if %c -> i8 { %s = arith.addi %x, %y overflow<nsw> : i8  scf.yield %s : i8 } else { scf.yield %x : i8 }
  %3 = scf.if %c -> i8 { %s = arith.muli %x, %y : i8  scf.yield %s : i8 } else { scf.yield %x : i8 }
  %4 = scf.if %c -> i8 { %s = arith.addi %x, %y : i8  scf.yield %s : i8 } else { scf.yield %y : i8 }
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
// These differ only in where a branch goes.
func.func @g(%c: i1, %x: i8, %y: i8) -> (i8, i8) {
  %0 = scf.execute_region -> i8 {
    cf.cond_br %c, ^a, ^b
  ^a: scf.yield %x : i8
  ^b: scf.yield %y : i8
  }
  %1 = scf.execute_region -> i8 {
    cf.cond_br %c, ^b, ^a
  ^a: scf.yield %x : i8
  ^b: scf.yield %y : i8
  }
  return %0, %1 : i8, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8, i8, i8, i8) {
    %0 = scf.if %arg0 -> (i8) {
      %4 = arith.addi %arg1, %arg2 : i8
      scf.yield %4 : i8
    } else {
      scf.yield %arg1 : i8
    }
    %1 = scf.if %arg0 -> (i8) {
      %4 = arith.addi %arg1, %arg2 overflow<nsw> : i8
      scf.yield %4 : i8
    } else {
      scf.yield %arg1 : i8
    }
    %2 = scf.if %arg0 -> (i8) {
      %4 = arith.muli %arg1, %arg2 : i8
      scf.yield %4 : i8
    } else {
      scf.yield %arg1 : i8
    }
    %3 = scf.if %arg0 -> (i8) {
      %4 = arith.addi %arg1, %arg2 : i8
      scf.yield %4 : i8
    } else {
      scf.yield %arg2 : i8
    }
    return %0, %0, %1, %2, %3 : i8, i8, i8, i8, i8
  }
  func.func @g(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8) {
    %0 = scf.execute_region -> i8 {
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.yield %arg1 : i8
    ^bb2:  // pred: ^bb0
      scf.yield %arg2 : i8
    }
    %1 = scf.execute_region -> i8 {
      cf.cond_br %arg0, ^bb2, ^bb1
    ^bb1:  // pred: ^bb0
      scf.yield %arg1 : i8
    ^bb2:  // pred: ^bb0
      scf.yield %arg2 : i8
    }
    return %0, %1 : i8, i8
  }
}
