// flags: --split-input-file
// status: 1
func.func @f(%t: tensor<2xi8>, %x: f32) {
  %0 = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xi8> to tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<2xi8>, %at: tensor<2x1xindex>) {
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<2x1xindex>) -> tensor<2xf32>
  return
}
// unlike MLIR (stricter): MLIR lets the result have other elements, which has no meaning
// ----- output -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'tensor.pad' has tensor<3xf32> for its result 'result', which breaks the rule 'same_element(source, result)'
  %0 = tensor.pad %t low[0] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xi8> to tensor<3xf32>
       ^
<stdin>:9:8: error: 'tensor.scatter' has tensor<2xf32> for its result 'result', which breaks the rule 'same_element(dest, result)'
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<2x1xindex>) -> tensor<2xf32>
       ^
