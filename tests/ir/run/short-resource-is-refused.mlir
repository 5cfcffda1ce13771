// command: run
// status: 1
func.func @main() -> tensor<2xf32> {
  %weights = arith.constant dense_resource<one> : tensor<2xf32>
  return %weights : tensor<2xf32>
}
{-# dialect_resources: { builtin: { one: "0x040000000000803F" } } #-}
// ----- errors -----
<stdin>:4:14: error: 'arith.constant' needs 2 elements of 4 bytes from the resource 'one', which has only 4 bytes
  %weights = arith.constant dense_resource<one> : tensor<2xf32>
             ^
