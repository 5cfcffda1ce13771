// flags: --sccp
func.func @stays_one(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %changed = arith.cmpi ne, %x, %one : i32
  cf.cond_br %changed, ^head(%two : i32), ^tail
^tail:
  %same = arith.muli %x, %x : i32
  cf.cond_br %again, ^head(%same : i32), ^done
^done:
  return %x : i32
}
func.func @regions(%m: index, %n: index, %c: i1, %other: i32) -> (i32, i32, i32) {
  %yes = arith.constant true
  %three = arith.constant 3 : i32
  %picked = scf.if %yes -> i32 {
    scf.yield %three : i32
  } else {
    scf.yield %other : i32
  }
  %r:2 = scf.for %i = %m to %n step %m iter_args(%kept = %picked, %grows = %picked) -> (i32, i32) {
    %same = arith.select %c, %kept, %three : i32
    %more = arith.addi %grows, %kept : i32
    scf.yield %same, %more : i32, i32
  }
  return %picked, %r#0, %r#1 : i32, i32, i32
}
// unlike MLIR (stronger): a carried value that only ever chooses one constant is that constant
// ----- output -----
module {
  func.func @stays_one(%arg0: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %false = arith.constant false
    cf.br ^bb1(%c1_i32 : i32)
  ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    cf.cond_br %false, ^bb1(%c2_i32 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg0, ^bb1(%c1_i32 : i32), ^bb3
  ^bb3:  // pred: ^bb2
    return %c1_i32 : i32
  }
  func.func @regions(%arg0: index, %arg1: index, %arg2: i1, %arg3: i32) -> (i32, i32, i32) {
    %c3_i32 = arith.constant 3 : i32
    %0:2 = scf.for %arg4 = %arg0 to %arg1 step %arg0 iter_args(%arg5 = %c3_i32, %arg6 = %c3_i32) -> (i32, i32) {
      %1 = arith.addi %arg6, %c3_i32 : i32
      scf.yield %c3_i32, %1 : i32, i32
    }
    return %c3_i32, %c3_i32, %0#1 : i32, i32, i32
  }
}
