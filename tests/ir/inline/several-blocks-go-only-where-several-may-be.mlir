// flags: --allow-unregistered-dialect --inline
func.func private @pick(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  cf.assert %c, "reached"
  return %x : i32
^no:
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
func.func @f(%c: i1, %d: i1, %x: i32) -> i32 {
  %a = call @pick(%c, %x) : (i1, i32) -> i32
  scf.if %d {
    %b = func.call @pick(%c, %a) : (i1, i32) -> i32
  }
  return %a : i32
}
// ----- output -----
module {
  func.func private @pick(%arg0: i1, %arg1: i32) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg1 : i32
  ^bb2:  // pred: ^bb0
    %0 = arith.addi %arg1, %arg1 : i32
    return %0 : i32
  }
  func.func @f(%arg0: i1, %arg1: i1, %arg2: i32) -> i32 {
    cf.cond_br %arg0, ^bb2(%arg2 : i32), ^bb1
  ^bb1:  // pred: ^bb0
    %0 = arith.addi %arg2, %arg2 : i32
    cf.br ^bb2(%0 : i32)
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    scf.if %arg1 {
      %2 = func.call @pick(%arg0, %1) : (i1, i32) -> i32
    }
    return %1 : i32
  }
}
