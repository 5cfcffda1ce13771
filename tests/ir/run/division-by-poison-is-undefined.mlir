// command: run
func.func @main() -> i32 {
  %p = ub.poison : i32
  %one = arith.constant 1 : i32
  %fine = arith.divui %p, %one : i32
  %q = arith.divui %one, %p : i32
  return %q : i32
}
