// flags: --canonicalize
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
// unlike MLIR (stronger): a dead cycle goes even if it passes through a region
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.cmpi slt, %0, %arg1 : i32
    %2 = arith.addi %0, %arg0 : i32
    cf.cond_br %1, ^bb1(%2 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    return %0 : i32
  }
}
