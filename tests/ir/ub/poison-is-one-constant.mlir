// flags: --canonicalize
func.func @f(%c: i1) -> (i8, i8) {
  %a = ub.poison : i8
  %b = ub.poison <#ub.poison> : i8
  return %a, %b : i8, i8
}
func.func @never() {
  ub.unreachable
}
// ----- output -----
module {
  func.func @f(%arg0: i1) -> (i8, i8) {
    %0 = ub.poison : i8
    return %0, %0 : i8, i8
  }
  func.func @never() {
    ub.unreachable
  }
}
