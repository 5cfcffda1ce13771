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
<stdin>:4:8: error: the table of 'ub.poison' has a mistake in .attributes, at 'value': the default of a dialect's attribute can only be '<>'
  %p = ub.poison : i32
       ^
