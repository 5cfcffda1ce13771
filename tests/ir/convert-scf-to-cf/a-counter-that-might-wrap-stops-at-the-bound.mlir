// flags: --convert-scf-to-cf=allow-pattern-rollback=false --check-semantics --semantics-trials 100
func.func @any_bound(%lower: i8, %upper: i8) -> i8 {
  %step = arith.constant 20 : i8
  %last = scf.for %i = %lower to %upper step %step iter_args(%seen = %lower) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}
func.func @low_enough_only_as_unsigned(%lower: i8) -> (i8, i8) {
  %step = arith.constant 20 : i8
  %upper = arith.constant 120 : i8
  %a = scf.for unsigned %i = %lower to %upper step %step iter_args(%seen = %lower) -> i8 : i8 {
    scf.yield %i : i8
  }
  %b = scf.for %i = %lower to %upper step %step iter_args(%seen = %lower) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %a, %b : i8, i8
}
// ----- output -----
module {
  func.func @any_bound(%arg0: i8, %arg1: i8) -> i8 {
    %c20_i8 = arith.constant 20 : i8
    cf.br ^bb1(%arg0, %arg0 : i8, i8)
  ^bb1(%0: i8, %1: i8):  // 2 preds: ^bb0, ^bb2
    %2 = arith.cmpi slt, %0, %arg1 : i8
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %3 = arith.subi %arg1, %0 : i8
    %4 = arith.minui %3, %c20_i8 : i8
    %5 = arith.addi %0, %4 : i8
    cf.br ^bb1(%5, %0 : i8, i8)
  ^bb3:  // pred: ^bb1
    return %1 : i8
  }
  func.func @low_enough_only_as_unsigned(%arg0: i8) -> (i8, i8) {
    %c20_i8 = arith.constant 20 : i8
    %c120_i8 = arith.constant 120 : i8
    cf.br ^bb1(%arg0, %arg0 : i8, i8)
  ^bb1(%0: i8, %1: i8):  // 2 preds: ^bb0, ^bb2
    %2 = arith.cmpi ult, %0, %c120_i8 : i8
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %3 = arith.addi %0, %c20_i8 : i8
    cf.br ^bb1(%3, %0 : i8, i8)
  ^bb3:  // pred: ^bb1
    cf.br ^bb4(%arg0, %arg0 : i8, i8)
  ^bb4(%4: i8, %5: i8):  // 2 preds: ^bb3, ^bb5
    %6 = arith.cmpi slt, %4, %c120_i8 : i8
    cf.cond_br %6, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %7 = arith.subi %c120_i8, %4 : i8
    %8 = arith.minui %7, %c20_i8 : i8
    %9 = arith.addi %4, %8 : i8
    cf.br ^bb4(%9, %4 : i8, i8)
  ^bb6:  // pred: ^bb4
    return %1, %5 : i8, i8
  }
}
