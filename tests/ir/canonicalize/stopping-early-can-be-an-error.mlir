// flags: '--canonicalize=max-iterations=1 test-convergence'
// status: 1
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %a = arith.addi %x, %two : i32
  %b = arith.addi %a, %one : i32
  return %b : i32
}
// ----- errors -----
<stdin>: error: 'builtin.module' is still changing after 1 round of rewriting
