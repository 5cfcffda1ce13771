// flags: --reconcile-unrealized-casts
func.func @swapped(%x: i32) -> i32 {
  %halves:2 = builtin.unrealized_conversion_cast %x : i32 to i16, i16
  %0 = builtin.unrealized_conversion_cast %halves#1, %halves#0 : i16, i16 to i32
  return %0 : i32
}
// ----- output -----
module {
  func.func @swapped(%arg0: i32) -> i32 {
    %0:2 = builtin.unrealized_conversion_cast %arg0 : i32 to i16, i16
    %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i16, i16 to i32
    return %1 : i32
  }
}
