// flags: --infer-types
// status: 1
!any = !builtin.unknown<any>
func.func @clash(%x: tensor<2x3xf32>, %y: tensor<4x5xf32>) -> !any {
  %0 = nn.relu %x : (tensor<2x3xf32>) -> !any
  %1 = nn.matmul %0, %y : (!any, tensor<4x5xf32>) -> !any
  return %1 : !any
}
// ----- errors -----
<stdin>:6:8: error: 'nn.matmul' has tensor<4x5xf32> for its operand 'rhs', which must be tensor<3x?x!builtin.unknown<any>>
  %1 = nn.matmul %0, %y : (!any, tensor<4x5xf32>) -> !any
       ^
<stdin>:5:8: note: 'nn.relu' makes operand 0 a tensor<2x3xf32>
  %0 = nn.relu %x : (tensor<2x3xf32>) -> !any
       ^
<stdin>:4:1: note: 'func.func' makes operand 1 a tensor<4x5xf32>
func.func @clash(%x: tensor<2x3xf32>, %y: tensor<4x5xf32>) -> !any {
^
