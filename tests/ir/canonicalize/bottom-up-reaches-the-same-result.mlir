// flags: --canonicalize=top-down=false
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %a = arith.addi %x, %two : i32
  %b = arith.addi %a, %one : i32
  return %b : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32) -> i32 {
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.addi %arg0, %c3_i32 : i32
    return %0 : i32
  }
}
