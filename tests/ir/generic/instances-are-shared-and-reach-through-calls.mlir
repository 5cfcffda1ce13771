// flags: --instantiate
!T = !builtin.var<"T", float>
generic.func @square<!T>(%x: !T) -> !T {
  %0 = arith.mulf %x, %x : !T
  generic.return %0 : !T
}
generic.func @fourth<!T>(%x: !T) -> !T {
  %0 = generic.call @square(%x) : (!T) -> !T
  %1 = generic.call @square<!T>(%0) : (!T) -> !T
  generic.return %1 : !T
}
func.func @main(%x: f32, %y: f16) -> (f32, f32, f16) {
  %0 = generic.call @fourth(%x) : (f32) -> f32
  %1 = generic.call @square(%x) : (f32) -> f32
  %2 = generic.call @square(%y) : (f16) -> f16
  return %0, %1, %2 : f32, f32, f16
}
// ----- output -----
module {
  func.func private @"square<f32>"(%arg0: f32) -> f32 {
    %0 = arith.mulf %arg0, %arg0 : f32
    return %0 : f32
  }
  func.func private @"square<f16>"(%arg0: f16) -> f16 {
    %0 = arith.mulf %arg0, %arg0 : f16
    return %0 : f16
  }
  func.func private @"fourth<f32>"(%arg0: f32) -> f32 {
    %0 = call @"square<f32>"(%arg0) : (f32) -> f32
    %1 = call @"square<f32>"(%0) : (f32) -> f32
    return %1 : f32
  }
  func.func @main(%arg0: f32, %arg1: f16) -> (f32, f32, f16) {
    %0 = call @"fourth<f32>"(%arg0) : (f32) -> f32
    %1 = call @"square<f32>"(%arg0) : (f32) -> f32
    %2 = call @"square<f16>"(%arg1) : (f16) -> f16
    return %0, %1, %2 : f32, f32, f16
  }
}
