// flags: --reconcile-unrealized-casts
func.func @chains(%x: i32, %y: f32) -> (i32, i64, i32, f32) {
  %0 = builtin.unrealized_conversion_cast %x : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to index
  %2 = builtin.unrealized_conversion_cast %1 : index to i32
  %3 = builtin.unrealized_conversion_cast %1 : index to i64
  %pair = builtin.unrealized_conversion_cast %x, %y : i32, f32 to tuple<i32, f32>
  %parts:2 = builtin.unrealized_conversion_cast %pair : tuple<i32, f32> to i32, f32
  return %2, %3, %parts#0, %parts#1 : i32, i64, i32, f32
}
// ----- output -----
module {
  func.func @chains(%arg0: i32, %arg1: f32) -> (i32, i64, i32, f32) {
    %0 = builtin.unrealized_conversion_cast %arg0 : i32 to i64
    return %arg0, %0, %arg0, %arg1 : i32, i64, i32, f32
  }
}
