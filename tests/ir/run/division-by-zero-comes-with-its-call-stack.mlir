// command: run
// status: 1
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
// ----- errors -----
<stdin>:4:8: error: 'arith.divsi' has undefined behaviour on 7 and 0
  %q = arith.divsi %a, %b : i32
       ^
<stdin>:10:8: note: called from @by_zero
  %q = call_indirect %f(%a, %zero) : (i32, i32) -> i32
       ^
<stdin>:15:8: note: called from @main
  %q = call @by_zero(%seven) : (i32) -> i32
       ^
