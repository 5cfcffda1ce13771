func.func @f(%c: i1, %x: i8, %wide: i128) {
  cf.assert %c, "must \"hold\""
  cf.cond_br %c weights([9, 1]), ^narrow(%x : i8), ^wide
^narrow(%y: i8):
  cf.switch %y : i8, [default: ^wide, -1: ^narrow(%x : i8), 3: ^end] {hot}
^wide:
  cf.switch %wide : i128, [default: ^last, 18446744073709551616: ^end]
^last:
  cf.switch %x : i8, [default: ^narrow(%x : i8)]
^end:
  return
}
// unlike MLIR (failure): MLIR cannot read a case of more than 64 bits
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i128) {
    cf.assert %arg0, "must \22hold\22"
    cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
  ^bb1(%0: i8):  // 3 preds: ^bb0, ^bb1, ^bb3
    cf.switch %0 : i8, [
      default: ^bb2,
      255: ^bb1(%arg1 : i8),
      3: ^bb4
    ] {hot}
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg2 : i128, [
      default: ^bb3,
      18446744073709551616: ^bb4
    ]
  ^bb3:  // pred: ^bb2
    cf.switch %arg1 : i8, [
      default: ^bb1(%arg1 : i8)]
  ^bb4:  // 2 preds: ^bb1, ^bb2
    return
  }
}
