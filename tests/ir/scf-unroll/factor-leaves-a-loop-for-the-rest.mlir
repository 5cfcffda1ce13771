// flags: --scf-unroll=factor=2 --allow-unregistered-dialect
func.func @f(%low: i8, %high: i8, %x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %huge = arith.constant 100 : i8
  %r = scf.for %i = %low to %high step %c3 iter_args(%a = %x) -> i8 : i8 {
    %b = "test.turn"(%a, %i) : (i8, i8) -> i8
    scf.yield %b : i8
  }
  scf.for %i = %low to %high step %huge : i8 { "test.step_would_wrap"() : () -> () }
  scf.for %i = %low to %high step %x : i8 { "test.step_unknown"() : () -> () }
  return %r : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8, %arg2: i8) -> i8 {
    %c3_i8 = arith.constant 3 : i8
    %c100_i8 = arith.constant 100 : i8
    %c6_i8 = arith.constant 6 : i8
    %0 = arith.maxsi %arg1, %arg0 : i8
    %1 = arith.subi %0, %arg0 : i8
    %2 = arith.remui %1, %c6_i8 : i8
    %3 = arith.subi %0, %2 : i8
    %4 = scf.for %arg3 = %arg0 to %3 step %c6_i8 iter_args(%arg4 = %arg2) -> (i8)  : i8 {
      %6 = "test.turn"(%arg4, %arg3) : (i8, i8) -> i8
      %7 = arith.addi %arg3, %c3_i8 : i8
      %8 = "test.turn"(%6, %7) : (i8, i8) -> i8
      scf.yield %8 : i8
    }
    %5 = scf.for %arg3 = %3 to %arg1 step %c3_i8 iter_args(%arg4 = %4) -> (i8)  : i8 {
      %6 = "test.turn"(%arg4, %arg3) : (i8, i8) -> i8
      scf.yield %6 : i8
    }
    scf.for %arg3 = %arg0 to %arg1 step %c100_i8  : i8 {
      "test.step_would_wrap"() : () -> ()
    }
    scf.for %arg3 = %arg0 to %arg1 step %arg2  : i8 {
      "test.step_unknown"() : () -> ()
    }
    return %5 : i8
  }
}
