// flags: --inline
func.func private @negate(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}
func.func @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %r = call_indirect %f(%x) : (f32) -> f32
  return %r : f32
}
func.func @main(%x: f32) -> f32 {
  %f = constant @negate : (f32) -> f32
  %r = call @apply(%f, %x) : ((f32) -> f32, f32) -> f32
  return %r : f32
}
// ----- output -----
module {
  func.func @apply(%arg0: (f32) -> f32, %arg1: f32) -> f32 {
    %0 = call_indirect %arg0(%arg1) : (f32) -> f32
    return %0 : f32
  }
  func.func @main(%arg0: f32) -> f32 {
    %0 = arith.negf %arg0 : f32
    return %0 : f32
  }
}
