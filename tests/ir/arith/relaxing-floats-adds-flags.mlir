// flags: --arith-relax-floats
func.func @f(%x: f32, %n: i32) -> (f32, i32) {
  %square = arith.mulf %x, %x fastmath<nnan> : f32
  %root = math.sqrt %square : f32
  %twice = arith.addi %n, %n : i32
  return %root, %twice : f32, i32
}
