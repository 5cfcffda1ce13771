// flags: --inline --mlir-print-debuginfo --mlir-print-local-scope
module {
  func.func private @square(%x: i32 loc(unknown)) -> i32 {
    %r = arith.muli %x, %x : i32 loc("square.c":2:3)
    return %r : i32 loc(unknown)
  } loc(unknown)
  func.func @main(%x: i32 loc(unknown)) -> i32 {
    %r = call @square(%x) : (i32) -> i32 loc("main.c":7:5)
    return %r : i32 loc(unknown)
  } loc(unknown)
} loc(unknown)
// ----- output -----
module {
  func.func @main(%arg0: i32 loc(unknown)) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32 loc(callsite("square.c":2:3 at "main.c":7:5))
    return %0 : i32 loc(unknown)
  } loc(unknown)
} loc(unknown)
