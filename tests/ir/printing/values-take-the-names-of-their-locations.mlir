// flags: --mlir-use-nameloc-as-prefix
func.func private @pair() -> (i8, i8)
func.func @f(%a: i8 loc("width"), %b: i8, %c: i8 loc("2nd try"("f":1:1))) -> i8 {
  %0 = arith.constant 1 : i8 loc("one")
  %1:2 = arith.addui_extended %a, %0 : i8, i1 loc("both")
  %2:2 = func.call @pair() : () -> (i8, i8) loc("pair")
  %3 = arith.addi %a, %b : i8 loc(fused["f":1:1, "first", "second"])
  %4 = arith.addi %a, %c : i8 loc(callsite("f":1:1 at "width"))
  %5 = arith.addi %a, %a : i8 loc("")
  cf.br ^next(%5 : i8)
^next(%z: i8 loc("last")):
  return %z : i8
}
// ----- output -----
module {
  func.func private @pair() -> (i8, i8)
  func.func @f(%width: i8, %arg1: i8, %_2nd_try: i8) -> i8 {
    %one = arith.constant 1 : i8
    %both, %both_0 = arith.addui_extended %width, %one : i8, i1
    %pair:2 = call @pair() : () -> (i8, i8)
    %first = arith.addi %width, %arg1 : i8
    %width_1 = arith.addi %width, %_2nd_try : i8
    %0 = arith.addi %width, %width : i8
    cf.br ^bb1(%0 : i8)
  ^bb1(%last: i8):  // pred: ^bb0
    return %last : i8
  }
}
