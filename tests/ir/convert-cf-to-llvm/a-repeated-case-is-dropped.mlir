// flags: --convert-cf-to-llvm
func.func @f(%flag: ui8, %x: i32) -> i32 {
  cf.switch %flag : ui8, [default: ^other, 200: ^done(%x : i32), 200: ^other, 2: ^other]
^other:
  cf.switch %x : i32, [default: ^done(%x : i32)]
^done(%y: i32):
  return %y : i32
}
// unlike MLIR (failure): LLVM has neither unsigned types nor repeated cases.
// ----- output -----
module {
  func.func @f(%arg0: ui8, %arg1: i32) -> i32 {
    %0 = builtin.unrealized_conversion_cast %arg0 : ui8 to i8
    llvm.switch %0 : i8, ^bb1 [
      -56: ^bb2(%arg1 : i32),
      2: ^bb1
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb0
    llvm.switch %arg1 : i32, ^bb2(%arg1 : i32) [
    ]
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    return %1 : i32
  }
}
