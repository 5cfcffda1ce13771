func.func private @pair(i32 {my.unit}) -> (i32, f32 {my.scale = 2})
func.func @apply(%x: i32) -> f32 attributes {no_inline} {
  %f = constant @pair : (i32) -> (i32, f32)
  %a:2 = call_indirect %f(%x) {hot} : (i32) -> (i32, f32)
  %b:2 = call @pair(%a#0) {no_inline} : (i32) -> (i32, f32)
  return %b#1 : f32
}
// ----- output -----
module {
  func.func private @pair(i32 {my.unit}) -> (i32, f32 {my.scale = 2 : i64})
  func.func @apply(%arg0: i32) -> f32 attributes {no_inline} {
    %f = constant @pair : (i32) -> (i32, f32)
    %0:2 = call_indirect %f(%arg0) {hot} : (i32) -> (i32, f32)
    %1:2 = call @pair(%0#0) {no_inline} : (i32) -> (i32, f32)
    return %1#1 : f32
  }
}
