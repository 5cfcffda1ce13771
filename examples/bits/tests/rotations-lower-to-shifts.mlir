// flags: --lower-bits
func.func @f(%x: i32, %n: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %0 = bits.rotl %x, %three : i32
  %1 = bits.rotl %x, %n : i32
  return %0, %1 : i32, i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c32_i32 = arith.constant 32 : i32
    %c3_i32 = arith.constant 3 : i32
    %c29_i32 = arith.constant 29 : i32
    %0 = arith.shli %arg0, %c3_i32 : i32
    %1 = arith.shrui %arg0, %c29_i32 : i32
    %2 = arith.ori %0, %1 : i32
    %3 = arith.remui %arg1, %c32_i32 : i32
    %4 = arith.subi %c32_i32, %3 : i32
    %5 = arith.remui %4, %c32_i32 : i32
    %6 = arith.shli %arg0, %3 : i32
    %7 = arith.shrui %arg0, %5 : i32
    %8 = arith.ori %6, %7 : i32
    return %2, %8 : i32, i32
  }
}
