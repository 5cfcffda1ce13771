// flags: --infer-types
!any = !builtin.unknown<any>
func.func @backwards(%x: !any) -> tensor<2xf32> {
  %0 = nn.relu %x : (!any) -> !any
  %1 = nn.relu %0 : (!any) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
// ----- output -----
module {
  func.func @backwards(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = nn.relu %arg0 : (tensor<2xf32>) -> tensor<2xf32>
    %1 = nn.relu %0 : (tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}
