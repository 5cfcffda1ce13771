// flags: --infer-types
!any = !builtin.unknown<any>
func.func @pack(%x: tensor<*xf32>) -> tensor<4x!nn.q8> {
  %0 = nn.quantize %x : (tensor<*xf32>) -> !any
  %1 = nn.relu %0 : (!any) -> tensor<4x!nn.q8>
  return %1 : tensor<4x!nn.q8>
}
// ----- output -----
module {
  func.func @pack(%arg0: tensor<4xf32>) -> tensor<4x!nn.q8> {
    %0 = nn.quantize %arg0 : (tensor<4xf32>) -> tensor<4x!nn.q8>
    %1 = nn.relu %0 : (tensor<4x!nn.q8>) -> tensor<4x!nn.q8>
    return %1 : tensor<4x!nn.q8>
  }
}
