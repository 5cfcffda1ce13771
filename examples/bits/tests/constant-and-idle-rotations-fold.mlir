// flags: --canonicalize
func.func @f(%x: i8) -> (i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %ones = arith.constant -1 : i8
  %nine = arith.constant 9 : i8
  %ends = arith.constant 0x81 : i8
  %0 = bits.rotl %ends, %nine : i8
  %1 = bits.rotl %x, %zero : i8
  %2 = bits.rotl %ones, %x : i8
  %3 = bits.rotl %x, %nine : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8) -> (i8, i8, i8, i8) {
    %c-1_i8 = arith.constant -1 : i8
    %c9_i8 = arith.constant 9 : i8
    %c3_i8 = arith.constant 3 : i8
    %0 = bits.rotl %arg0, %c9_i8 : i8
    return %c3_i8, %arg0, %c-1_i8, %0 : i8, i8, i8, i8
  }
}
