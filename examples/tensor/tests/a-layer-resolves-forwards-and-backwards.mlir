// flags: --infer-types
// The rows of the weights come from the input, and their columns from the result.
!any = !builtin.unknown<any>
func.func @layer(%input: tensor<8x784xf32>) -> tensor<8x10x!any> {
  %weights = nn.weights "dense" : !any
  %product = nn.matmul %input, %weights : (tensor<8x784xf32>, !any) -> !any
  %output = nn.relu %product : (!any) -> tensor<8x10x!any>
  return %output : tensor<8x10x!any>
}
