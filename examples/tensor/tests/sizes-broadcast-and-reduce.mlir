// flags: --infer-types
!any = !builtin.unknown<any>
func.func @outer_sum(%column: tensor<3x1x!any>, %row: tensor<5xf16>) -> !any {
  %table = nn.add %column, %row : (tensor<3x1x!any>, tensor<5xf16>) -> !any
  %sums = nn.sum %table over [0] : (!any) -> !any
  return %sums : !any
}
// ----- output -----
module {
  func.func @outer_sum(%arg0: tensor<3x1xf16>, %arg1: tensor<5xf16>) -> tensor<5xf16> {
    %0 = nn.add %arg0, %arg1 : (tensor<3x1xf16>, tensor<5xf16>) -> tensor<3x5xf16>
    %1 = nn.sum %0 over [0] : (tensor<3x5xf16>) -> tensor<5xf16>
    return %1 : tensor<5xf16>
  }
}
