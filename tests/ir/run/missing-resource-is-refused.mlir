// command: run
// status: 1
func.func @main() -> tensor<2xf32> {
  %weights = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return %weights : tensor<2xf32>
}
// ----- errors -----
<stdin>:4:14: error: 'arith.constant' needs the resource '__elided__', whose data is missing
  %weights = arith.constant dense_resource<__elided__> : tensor<2xf32>
             ^
