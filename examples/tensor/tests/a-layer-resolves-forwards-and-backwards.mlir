// flags: --infer-types
// The rows of the weights come from the input, and their columns from the result.
!any = !builtin.unknown<any>
func.func @layer(%input: tensor<8x784xf32>) -> tensor<8x10x!any> {
  %weights = nn.weights "dense" : !any
  %product = nn.matmul %input, %weights : (tensor<8x784xf32>, !any) -> !any
  %output = nn.relu %product : (!any) -> tensor<8x10x!any>
  return %output : tensor<8x10x!any>
}
// ----- output -----
module {
  func.func @layer(%arg0: tensor<8x784xf32>) -> tensor<8x10xf32> {
    %0 = nn.weights "dense" : tensor<784x10xf32>
    %1 = nn.matmul %arg0, %0 : (tensor<8x784xf32>, tensor<784x10xf32>) -> tensor<8x10xf32>
    %2 = nn.relu %1 : (tensor<8x10xf32>) -> tensor<8x10xf32>
    return %2 : tensor<8x10xf32>
  }
}
