// flags: --canonicalize=enable-patterns=call-directly
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %a = arith.addi %x, %two : i32
  %b = arith.addi %a, %one : i32
  return %b : i32
}
func.func @g(%x: i32) -> i32 {
  %f = func.constant @f : (i32) -> i32
  %r = func.call_indirect %f(%x) : (i32) -> i32
  return %r : i32
}
// unlike MLIR (own): patterns have other names in MLIR
// ----- output -----
module {
  func.func @f(%arg0: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.addi %arg0, %c2_i32 : i32
    %1 = arith.addi %0, %c1_i32 : i32
    return %1 : i32
  }
  func.func @g(%arg0: i32) -> i32 {
    %0 = call @f(%arg0) : (i32) -> i32
    return %0 : i32
  }
}
