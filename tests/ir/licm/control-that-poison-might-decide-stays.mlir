// flags: --loop-invariant-code-motion --check-semantics --semantics-trials 100
func.func @f(%n: i8, %x: i8, %y: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i8 : i8 {
    %risky = arith.shli %x, %y : i8
    %is_negative = arith.cmpi slt, %risky, %zero : i8
    %a = scf.if %is_negative -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }
    %b = scf.for %j = %zero to %risky step %one iter_args(%last = %x) -> i8 : i8 { scf.yield %j : i8 }
    %is_less = arith.cmpi slt, %x, %y : i8
    %c = scf.if %is_less -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }
    %ab = arith.addi %a, %b : i8
    %abc = arith.addi %ab, %c : i8
    scf.yield %abc : i8
  }
  return %total : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8) -> i8 {
    %c0_i8 = arith.constant 0 : i8
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.shli %arg1, %arg2 : i8
    %1 = arith.cmpi slt, %0, %c0_i8 : i8
    %2 = arith.cmpi slt, %arg1, %arg2 : i8
    %3 = scf.for %arg3 = %c0_i8 to %arg0 step %c1_i8 iter_args(%arg4 = %c0_i8) -> (i8)  : i8 {
      %4 = scf.if %1 -> (i8) {
        scf.yield %arg1 : i8
      } else {
        scf.yield %arg2 : i8
      }
      %5 = scf.for %arg5 = %c0_i8 to %0 step %c1_i8 iter_args(%arg6 = %arg1) -> (i8)  : i8 {
        scf.yield %arg5 : i8
      }
      %6 = scf.if %2 -> (i8) {
        scf.yield %arg1 : i8
      } else {
        scf.yield %arg2 : i8
      }
      %7 = arith.addi %4, %5 : i8
      %8 = arith.addi %7, %6 : i8
      scf.yield %8 : i8
    }
    return %3 : i8
  }
}
