// flags: --lower-bits
func.func @f(%x: i32, %n: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %0 = bits.rotl %x, %three : i32
  %1 = bits.rotl %x, %n : i32
  return %0, %1 : i32, i32
}
