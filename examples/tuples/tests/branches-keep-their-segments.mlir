// flags: --flatten-tuples
!pair = tuple<i8, f32>
func.func @branches(%flag: i1, %key: i32, %pair: !pair, %none: tuple<>) -> !pair {
  cf.cond_br %flag, ^choose(%none, %pair : tuple<>, !pair), ^done(%pair : !pair)
^choose(%n: tuple<>, %p: !pair):
  cf.switch %key : i32, [
    default: ^done(%p : !pair),
    1: ^empty(%n : tuple<>),
    2: ^choose(%n, %pair : tuple<>, !pair),
    3: ^done(%pair : !pair)
  ]
^empty(%unused: tuple<>):
  cf.br ^done(%p : !pair)
^done(%result: !pair):
  return %result : !pair
}
// ----- output -----
module {
  func.func @branches(%arg0: i1, %arg1: i32, %arg2: i8, %arg3: f32) -> (i8, f32) {
    cf.cond_br %arg0, ^bb1(%arg2, %arg3 : i8, f32), ^bb3(%arg2, %arg3 : i8, f32)
  ^bb1(%0: i8, %1: f32):  // 2 preds: ^bb0, ^bb1
    cf.switch %arg1 : i32, [
      default: ^bb3(%0, %1 : i8, f32),
      1: ^bb2,
      2: ^bb1(%arg2, %arg3 : i8, f32),
      3: ^bb3(%arg2, %arg3 : i8, f32)
    ]
  ^bb2:  // pred: ^bb1
    cf.br ^bb3(%0, %1 : i8, f32)
  ^bb3(%2: i8, %3: f32):  // 4 preds: ^bb0, ^bb1, ^bb1, ^bb2
    return %2, %3 : i8, f32
  }
}
