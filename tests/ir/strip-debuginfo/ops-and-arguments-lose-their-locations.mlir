// flags: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%x: i32 loc("a.c":1:2)) -> i32 {
  return %x : i32 loc("a.c":2:3)
}
// ----- output -----
module {
  func.func @f(%arg0: i32 loc(unknown)) -> i32 {
    return %arg0 : i32 loc(unknown)
  } loc(unknown)
} loc(unknown)
