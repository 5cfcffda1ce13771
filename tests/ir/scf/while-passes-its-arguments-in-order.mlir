// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%x: i8, %y: f32) -> (f32, i8) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i8, f32) -> (f32, i8) {
    %go = "test.test"() : () -> i1
    scf.condition(%go) %b, %a : f32, i8
  } do {
  ^bb0(%c: f32, %d: i8):
    %next:2 = "test.step"(%c, %d) : (f32, i8) -> (i8, f32)
    scf.yield %next#0, %next#1 : i8, f32
  }
  return %r#0, %r#1 : f32, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: f32) -> (f32, i8) {
    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i8, f32) -> (i8, f32) {
      %1 = "test.test"() : () -> i1
      scf.condition(%1) %arg2, %arg3 : i8, f32
    } do {
    ^bb0(%arg2: i8, %arg3: f32):
      %1:2 = "test.step"(%arg3, %arg2) : (f32, i8) -> (i8, f32)
      scf.yield %1#0, %1#1 : i8, f32
    }
    return %0#1, %0#0 : f32, i8
  }
}
