// flags: --canonicalize
!m = !units.quantity<metre>
func.func @f(%x: !m, %y: !m) -> !m {
  %0 = units.negate %x : !m
  %1 = units.negate %0 : !m
  %2 = units.add %0, %y : !m
  %3 = units.add %1, %2 : !m
  %4 = units.add %3, %y : !m
  return %4 : !m
}
// ----- output -----
module {
  func.func @f(%arg0: !units.quantity<metre>, %arg1: !units.quantity<metre>) -> !units.quantity<metre> {
    %0 = units.scale %arg1 by 2 : !units.quantity<metre>
    return %0 : !units.quantity<metre>
  }
}
