// flags: --canonicalize
func.func @select(%c: i1, %x: i8, %y: i8) -> (i8, i8) {
  cf.cond_br %c, ^end(%x, %x : i8, i8), ^end(%x, %y : i8, i8)
^end(%a: i8, %b: i8):
  return %a, %b : i8, i8
}
func.func @only_default(%x: i8) {
  cf.switch %x : i8, [default: ^end, 1: ^end]
^end:
  return
}
// ----- output -----
module {
  func.func @select(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8) {
    %0 = arith.select %arg0, %arg1, %arg2 : i8
    return %arg1, %0 : i8, i8
  }
  func.func @only_default(%arg0: i8) {
    return
  }
}
