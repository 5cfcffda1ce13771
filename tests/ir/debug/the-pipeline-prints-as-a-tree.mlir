// flags: --pass-pipeline=builtin.module(func.func(cse),symbol-dce) --mlir-disable-threading --dump-pass-pipeline
func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func private @g() {
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
}
// ----- errors -----
Pass Manager with 2 passes:
builtin.module(
  func.func(
    cse
  ),
  symbol-dce
)
