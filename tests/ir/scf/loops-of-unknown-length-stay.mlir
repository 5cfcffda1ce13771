// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%n: i8, %x: i8) -> i8 {
  %c1 = arith.constant 1 : i8
  %high = arith.constant -1 : i8
  %may_wrap = arith.addi %n, %c1 : i8
  scf.for %i = %n to %may_wrap step %c1 : i8 { "test.work"() : () -> () }
  scf.for unsigned %i = %c1 to %high step %c1 : i8 { "test.work"() : () -> () }
  %last = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> i8 : i8 { scf.yield %n : i8 }
  return %last : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8) -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %c-1_i8 = arith.constant -1 : i8
    %0 = arith.addi %arg0, %c1_i8 : i8
    scf.for %arg2 = %arg0 to %0 step %c1_i8  : i8 {
      "test.work"() : () -> ()
    }
    scf.for unsigned %arg2 = %c1_i8 to %c-1_i8 step %c1_i8  : i8 {
      "test.work"() : () -> ()
    }
    %1 = scf.for %arg2 = %c1_i8 to %arg0 step %c1_i8 iter_args(%arg3 = %arg1) -> (i8)  : i8 {
      scf.yield %arg0 : i8
    }
    return %1 : i8
  }
}
