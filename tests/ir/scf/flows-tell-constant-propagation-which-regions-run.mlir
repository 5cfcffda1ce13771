// flags: --sccp
func.func @f(%x: i8) -> (i8, i8, i8, i8) {
  %no = arith.constant false
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i8
  %a = scf.if %no -> i8 { scf.yield %x : i8 } else { scf.yield %seven : i8 }
  %b = scf.index_switch %c1 -> i8 case 1 { scf.yield %seven : i8 } default { scf.yield %x : i8 }
  %c = scf.for %i = %c1 to %c1 step %c1 iter_args(%s = %seven) -> i8 { scf.yield %x : i8 }
  %d = scf.while (%s = %seven) : (i8) -> i8 { scf.condition(%no) %s : i8 } do { ^bb0(%t: i8): scf.yield %x : i8 }
  return %a, %b, %c, %d : i8, i8, i8, i8
}
// unlike MLIR (stronger): a loop that never runs gives its initial values
// ----- output -----
module {
  func.func @f(%arg0: i8) -> (i8, i8, i8, i8) {
    %c7_i8 = arith.constant 7 : i8
    return %c7_i8, %c7_i8, %c7_i8, %c7_i8 : i8, i8, i8, i8
  }
}
