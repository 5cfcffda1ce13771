// flags: --canonicalize=region-simplify=disabled
func.func @f(%x: i32, %n: i32) -> i32 {
  %seed = arith.muli %x, %x : i32
  cf.br ^loop(%x, %seed : i32, i32)
^loop(%i: i32, %unused: i32):
  %go = arith.cmpi slt, %i, %n : i32
  %next = arith.addi %i, %x : i32
  %waste = scf.if %go -> i32 {
    %square = arith.muli %unused, %unused : i32
    %cube = arith.muli %square, %unused : i32
    scf.yield %cube : i32
  } else {
    scf.yield %unused : i32
  }
  cf.cond_br %go, ^loop(%next, %waste : i32, i32), ^done
^done:
  return %i : i32
^unreachable:
  return %x : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    cf.br ^bb1(%arg0, %0 : i32, i32)
  ^bb1(%1: i32, %2: i32):  // 2 preds: ^bb0, ^bb1
    %3 = arith.cmpi slt, %1, %arg1 : i32
    %4 = arith.addi %1, %arg0 : i32
    %5 = scf.if %3 -> (i32) {
      %6 = arith.muli %2, %2 : i32
      %7 = arith.muli %6, %2 : i32
      scf.yield %7 : i32
    } else {
      scf.yield %2 : i32
    }
    cf.cond_br %3, ^bb1(%4, %5 : i32, i32), ^bb2
  ^bb2:  // pred: ^bb1
    return %1 : i32
  }
}
