// flags: --convert-cf-to-llvm
func.func @f(%c: i1, %x: index) -> index {
  cf.cond_br %c weights([1, 2]), ^again(%x : index), ^done(%x : index)
^again(%y: index):
  cf.br ^done(%y : index)
^done(%z: index):
  return %z : index
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: index) -> index {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    llvm.cond_br %arg0 weights([1, 2]), ^bb1(%0 : i64), ^bb2(%0 : i64)
  ^bb1(%1: i64):  // pred: ^bb0
    llvm.br ^bb2(%1 : i64)
  ^bb2(%2: i64):  // 2 preds: ^bb0, ^bb1
    %3 = builtin.unrealized_conversion_cast %2 : i64 to index
    return %3 : index
  }
}
