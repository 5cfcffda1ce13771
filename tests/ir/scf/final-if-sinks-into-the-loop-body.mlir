// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%x: i8) -> i8 {
  %r = scf.while (%a = %x) : (i8) -> i8 {
    %go, %extra = "test.test"(%a) : (i8) -> (i1, i8)
    %b = scf.if %go -> i8 { %c = "test.step"(%extra) : (i8) -> i8
      scf.yield %c : i8 } else { scf.yield %a : i8 }
    scf.condition(%go) %b : i8
  } do { ^bb0(%d: i8): scf.yield %d : i8 }
  return %r : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8) -> i8 {
    %0:2 = scf.while (%arg1 = %arg0) : (i8) -> (i8, i8) {
      %1:2 = "test.test"(%arg1) : (i8) -> (i1, i8)
      scf.condition(%1#0) %arg1, %1#1 : i8, i8
    } do {
    ^bb0(%arg1: i8, %arg2: i8):
      %1 = "test.step"(%arg2) : (i8) -> i8
      scf.yield %1 : i8
    }
    return %0#0 : i8
  }
}
