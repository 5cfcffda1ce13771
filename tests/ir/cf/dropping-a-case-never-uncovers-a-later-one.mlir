// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%x: i8, %y: i8) {
  cf.switch %x : i8, [default: ^end(%x : i8), 1: ^end(%x : i8), 1: ^other, 2: ^end(%y : i8), 3: ^other]
^other:
  "test.other"() : () -> ()
  return
^end(%z: i8):
  "test.use"(%z) : (i8) -> ()
  return
}
// unlike MLIR (sound): MLIR drops the first case for 1, and so sends 1 to the second
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8) {
    cf.switch %arg0 : i8, [
      default: ^bb2(%arg0 : i8),
      2: ^bb2(%arg1 : i8),
      3: ^bb1
    ]
  ^bb1:  // pred: ^bb0
    "test.other"() : () -> ()
    return
  ^bb2(%0: i8):  // 2 preds: ^bb0, ^bb0
    "test.use"(%0) : (i8) -> ()
    return
  }
}
