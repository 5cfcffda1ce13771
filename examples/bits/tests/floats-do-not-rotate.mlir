// status: 1
func.func @f(%x: f32) -> f32 {
  %0 = bits.rotl %x, %x : f32
  return %0 : f32
}
