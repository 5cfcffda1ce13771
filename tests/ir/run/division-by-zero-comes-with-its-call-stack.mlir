// command: run
func.func @divide(%a: i32, %b: i32) -> i32 {
  %q = arith.divsi %a, %b : i32
  return %q : i32
}
func.func @by_zero(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %f = constant @divide : (i32, i32) -> i32
  %q = call_indirect %f(%a, %zero) : (i32, i32) -> i32
  return %q : i32
}
func.func @main() -> i32 {
  %seven = arith.constant 7 : i32
  %q = call @by_zero(%seven) : (i32) -> i32
  return %q : i32
}
