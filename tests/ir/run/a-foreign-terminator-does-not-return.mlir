// command: run
// status: 1
func.func @main() {
  %one = arith.constant 1 : i32
  vector.yield %one, %one : i32, i32
}
// ----- errors -----
<stdin>:5:3: error: 'vector.yield' cannot be run: it has no evaluation
  vector.yield %one, %one : i32, i32
  ^
