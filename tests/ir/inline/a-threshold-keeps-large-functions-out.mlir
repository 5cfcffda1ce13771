// flags: --inline=inlining-threshold=50
func.func private @small(%x: i32) -> i32 {
  return %x : i32
}
func.func private @large(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
func.func @main(%x: i32) -> i32 {
  %a = call @small(%x) : (i32) -> i32
  %b = call @large(%a) : (i32) -> i32
  return %b : i32
}
// ----- output -----
module {
  func.func private @large(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.muli %arg0, %arg0 : i32
    %2 = arith.muli %0, %1 : i32
    return %2 : i32
  }
  func.func @main(%arg0: i32) -> i32 {
    %0 = call @large(%arg0) : (i32) -> i32
    return %0 : i32
  }
}
