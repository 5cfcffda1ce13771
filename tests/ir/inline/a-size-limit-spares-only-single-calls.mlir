// flags: --inline=size-limit=2
func.func private @once(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %a, %a : i32
  return %b : i32
}
func.func private @twice(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %a : i32
  return %b : i32
}
func.func @caller(%x: i32) -> i32 {
  %a = call @twice(%x) : (i32) -> i32
  %b = call @twice(%a) : (i32) -> i32
  %c = call @once(%b) : (i32) -> i32
  return %c : i32
}
// unlike MLIR (own): the option is Mica's.
// ----- output -----
module {
  func.func private @twice(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
  func.func @caller(%arg0: i32) -> i32 {
    %0 = call @twice(%arg0) : (i32) -> i32
    %1 = call @twice(%0) : (i32) -> i32
    %2 = arith.muli %1, %1 : i32
    %3 = arith.muli %2, %2 : i32
    return %3 : i32
  }
}
