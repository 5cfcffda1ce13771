// status: 1
func.func @f(%x: f32) -> f32 {
  %0 = bits.rotl %x, %x : f32
  return %0 : f32
}
// ----- errors -----
<stdin>:3:8: error: 'bits.rotl' has f32 for its operand 'value', which must be integer.signless
  %0 = bits.rotl %x, %x : f32
       ^
