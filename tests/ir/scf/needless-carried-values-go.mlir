// flags: --canonicalize --allow-unregistered-dialect
func.func @for(%n: index, %step: index, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %r:7 = scf.for %i = %step to %n step %step iter_args(%fixed = %x, %a = %x, %twin = %x, %p = %x, %q = %y, %u = %x, %v = %y)
      -> (i8, i8, i8, i8, i8, i8, i8) {
    %next = "test.next"(%fixed, %twin) : (i8, i8) -> i8
    scf.yield %fixed, %next, %next, %q, %p, %v, %u : i8, i8, i8, i8, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3 : i8, i8, i8, i8
}
func.func @while(%x: i8, %y: i8) -> (i8, i8) {
  %r:3 = scf.while (%fixed = %x, %a = %y, %unused = %y) : (i8, i8, i8) -> (i8, i8, i8) {
    %go, %b = "test.test"(%a) : (i8) -> (i1, i8)
    scf.condition(%go) %fixed, %b, %a : i8, i8, i8
  } do {
  ^bb0(%same: i8, %c: i8, %ignored: i8):
    scf.yield %same, %c, %c : i8, i8, i8
  }
  return %r#0, %r#1 : i8, i8
}
// unlike MLIR (stronger): values that only feed each other go too
// ----- output -----
module {
  func.func @for(%arg0: index, %arg1: index, %arg2: i8, %arg3: i8) -> (i8, i8, i8, i8) {
    %0:3 = scf.for %arg4 = %arg1 to %arg0 step %arg1 iter_args(%arg5 = %arg2, %arg6 = %arg2, %arg7 = %arg3) -> (i8, i8, i8) {
      %1 = "test.next"(%arg2, %arg5) : (i8, i8) -> i8
      scf.yield %1, %arg7, %arg6 : i8, i8, i8
    }
    return %arg2, %0#0, %0#0, %0#1 : i8, i8, i8, i8
  }
  func.func @while(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = scf.while (%arg2 = %arg1) : (i8) -> i8 {
      %1:2 = "test.test"(%arg2) : (i8) -> (i1, i8)
      scf.condition(%1#0) %1#1 : i8
    } do {
    ^bb0(%arg2: i8):
      scf.yield %arg2 : i8
    }
    return %arg0, %0 : i8, i8
  }
}
