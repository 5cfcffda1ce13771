// command: run
// status: 1
func.func @main() -> i32 {
  %p = ub.poison : i32
  %one = arith.constant 1 : i32
  %fine = arith.divui %p, %one : i32
  %q = arith.divui %one, %p : i32
  return %q : i32
}
// ----- errors -----
<stdin>:7:8: error: 'arith.divui' has undefined behaviour on 1 and poison
  %q = arith.divui %one, %p : i32
       ^
