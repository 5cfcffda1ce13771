// flags: --canonicalize
!Point = !generic.struct<Point {x: f32, y: f32}>
func.func @y(%x: f32, %y: f32) -> f32 {
  %point = generic.construct (%x, %y) : (f32, f32) -> !Point
  %0 = generic.extract %point["y"] : !Point -> f32
  return %0 : f32
}
// ----- output -----
module {
  func.func @y(%arg0: f32, %arg1: f32) -> f32 {
    return %arg1 : f32
  }
}
