// flags: --canonicalize
func.func @f(%sheet: !panel.sheet<4x?xf32>, %i: index) -> f32 {
  %two = arith.constant 2 : index
  %element = panel.pick %sheet[%two, %i] : <4x?xf32>
  return %element : f32
}
// ----- output -----
module {
  func.func @f(%arg0: !panel.sheet<4x?xf32>, %arg1: index) -> f32 {
    %0 = panel.pick %arg0[2, %arg1] : <4x?xf32>
    return %0 : f32
  }
}
