// flags: --convert-scf-to-cf --allow-unregistered-dialect
func.func @for(%n: i8, %step: i8, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %step to %n step %step iter_args(%a = %x) -> f32 : i8 {
    %b = arith.addf %a, %a : f32
    scf.yield %b : f32
  }
  return %r : f32
}
func.func @while(%x: i8) -> f32 {
  %r = scf.while (%a = %x) : (i8) -> f32 {
    %go, %b = "test.test"(%a) : (i8) -> (i1, f32)
    scf.condition(%go) %b : f32
  } do {
  ^bb0(%c: f32):
    %d = "test.step"(%c) : (f32) -> i8
    scf.yield %d : i8
  }
  return %r : f32
}
func.func @parallel(%low: index, %high: index, %step: index) -> index {
  %r = scf.parallel (%i, %j) = (%low, %low) to (%high, %high) step (%step, %step) init (%low) -> index {
    %cell = arith.muli %i, %j : index
    scf.reduce(%cell : index) {
    ^bb0(%a: index, %b: index):
      %most = arith.maxsi %a, %b : index
      scf.reduce.return %most : index
    }
  }
  return %r : index
}
// unlike MLIR (sound): MLIR's counter may wrap past the bound, and then the loop goes on
// ----- output -----
module {
  func.func @for(%arg0: i8, %arg1: i8, %arg2: f32) -> f32 {
    cf.br ^bb1(%arg1, %arg2 : i8, f32)
  ^bb1(%0: i8, %1: f32):  // 2 preds: ^bb0, ^bb2
    %2 = arith.cmpi ult, %0, %arg0 : i8
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %3 = arith.addf %1, %1 : f32
    %4 = arith.subi %arg0, %0 : i8
    %5 = arith.minui %4, %arg1 : i8
    %6 = arith.addi %0, %5 : i8
    cf.br ^bb1(%6, %3 : i8, f32)
  ^bb3:  // pred: ^bb1
    return %1 : f32
  }
  func.func @while(%arg0: i8) -> f32 {
    cf.br ^bb1(%arg0 : i8)
  ^bb1(%0: i8):  // 2 preds: ^bb0, ^bb2
    %1:2 = "test.test"(%0) : (i8) -> (i1, f32)
    cf.cond_br %1#0, ^bb2(%1#1 : f32), ^bb3
  ^bb2(%2: f32):  // pred: ^bb1
    %3 = "test.step"(%2) : (f32) -> i8
    cf.br ^bb1(%3 : i8)
  ^bb3:  // pred: ^bb1
    return %1#1 : f32
  }
  func.func @parallel(%arg0: index, %arg1: index, %arg2: index) -> index {
    cf.br ^bb1(%arg0, %arg0 : index, index)
  ^bb1(%0: index, %1: index):  // 2 preds: ^bb0, ^bb5
    %2 = arith.cmpi slt, %0, %arg1 : index
    cf.cond_br %2, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.br ^bb3(%arg0, %1 : index, index)
  ^bb3(%3: index, %4: index):  // 2 preds: ^bb2, ^bb4
    %5 = arith.cmpi slt, %3, %arg1 : index
    cf.cond_br %5, ^bb4, ^bb5
  ^bb4:  // pred: ^bb3
    %6 = arith.muli %0, %3 : index
    %7 = arith.maxsi %4, %6 : index
    %8 = arith.subi %arg1, %3 : index
    %9 = arith.minui %8, %arg2 : index
    %10 = arith.addi %3, %9 : index
    cf.br ^bb3(%10, %7 : index, index)
  ^bb5:  // pred: ^bb3
    %11 = arith.subi %arg1, %0 : index
    %12 = arith.minui %11, %arg2 : index
    %13 = arith.addi %0, %12 : index
    cf.br ^bb1(%13, %4 : index, index)
  ^bb6:  // pred: ^bb1
    return %1 : index
  }
}
