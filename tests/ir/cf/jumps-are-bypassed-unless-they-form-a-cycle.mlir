// flags: --canonicalize --allow-unregistered-dialect
func.func @chain(%c: i1, %d: i1, %x: i8, %y: i8) {
  cf.cond_br %c, ^swap(%x, %y : i8, i8), ^other
^other:
  "test.other"() : () -> ()
  cf.cond_br %d, ^swap(%y, %x : i8, i8), ^first(%y, %y : i8, i8)
^swap(%a: i8, %b: i8):
  cf.br ^first(%b, %a : i8, i8)
^first(%e: i8, %f: i8):
  cf.br ^end(%e : i8)
^end(%z: i8):
  "test.use"(%z) : (i8) -> ()
  return
}
func.func @cycle(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}
// ----- output -----
module {
  func.func @chain(%arg0: i1, %arg1: i1, %arg2: i8, %arg3: i8) {
    cf.cond_br %arg0, ^bb2(%arg3 : i8), ^bb1
  ^bb1:  // pred: ^bb0
    "test.other"() : () -> ()
    cf.cond_br %arg1, ^bb2(%arg2 : i8), ^bb2(%arg3 : i8)
  ^bb2(%0: i8):  // 3 preds: ^bb0, ^bb1, ^bb1
    "test.use"(%0) : (i8) -> ()
    return
  }
  func.func @cycle(%arg0: i1) {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // 2 preds: ^bb0, ^bb2
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
  }
}
