// command: run
// status: 1
func.func @main() -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %mask = tensor.empty(%one) : tensor<?xi1>
  %values = tensor.empty(%two) : tensor<?xf32>
  %chosen = arith.select %mask, %values, %values : tensor<?xi1>, tensor<?xf32>
  return %chosen : tensor<?xf32>
}
// ----- errors -----
<stdin>:8:13: error: 'arith.select' has operands of different shapes
  %chosen = arith.select %mask, %values, %values : tensor<?xi1>, tensor<?xf32>
            ^
