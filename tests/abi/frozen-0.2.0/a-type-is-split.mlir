// flags: --panel-split
func.func @f(%pair: !panel.pair) -> i32 {
  %first = panel.first %pair
  return %first : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    return %arg0 : i32
  }
}
