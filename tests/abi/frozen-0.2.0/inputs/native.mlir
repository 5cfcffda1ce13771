func.func @f(%pair: !panel.pair) -> (i32, i64) {
  %first = panel.first %pair
  %mirrored = panel.mirror %first
  %now = panel.clock
  return %mirrored, %now : i32, i64
}
