// flags: --canonicalize
func.func @casts(%a: i32, %b: f32) -> (i32, f32, i32, f32, i8) {
  %there:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64, i64
  %back:2 = builtin.unrealized_conversion_cast %there#0, %there#1 : i64, i64 to i32, f32
  %same = builtin.unrealized_conversion_cast %a : i32 to i32
  %swapped:2 = builtin.unrealized_conversion_cast %there#1, %there#0 : i64, i64 to i32, f32
  %nothing = builtin.unrealized_conversion_cast to i8
  return %back#0, %back#1, %same, %swapped#1, %nothing : i32, f32, i32, f32, i8
}
// ----- output -----
module {
  func.func @casts(%arg0: i32, %arg1: f32) -> (i32, f32, i32, f32, i8) {
    %0:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i64, i64
    %1:2 = builtin.unrealized_conversion_cast %0#1, %0#0 : i64, i64 to i32, f32
    %2 = builtin.unrealized_conversion_cast to i8
    return %arg0, %arg1, %arg0, %1#1, %2 : i32, f32, i32, f32, i8
  }
}
