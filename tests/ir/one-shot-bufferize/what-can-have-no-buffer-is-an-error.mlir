// flags: --one-shot-bufferize=bufferize-function-boundaries --allow-unregistered-dialect --split-input-file
// status: 1
func.func @unknown(%t: tensor<4xf32>) {
  "other.use"(%t) : (tensor<4xf32>) -> ()
  return
}
// -----
func.func @no_rank(%t: tensor<*xf32>) -> tensor<*xf32> {
  %0 = arith.negf %t : tensor<*xf32>
  return %0 : tensor<*xf32>
}
// -----
func.func @circular(%x: f32) {
  return
^unreached:
  %0 = tensor.insert %x into %0[] : tensor<f32>
  return
}
// -----
func.func private @odd(tensor<2x!other.element>)
// -----
func.func @odd_inside() {
  %0 = tensor.empty() : tensor<2x!other.element>
  return
}
// -----
func.func @odd_from_elsewhere(%t: tensor<2xui8>) -> tensor<2xi8> {
  %0 = tensor.bitcast %t : tensor<2xui8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}
// unlike MLIR (failure): MLIR crashes on a tensor that no buffer can hold
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:3: error: 'other.use' has tensors, and nothing says how it would work on buffers
  "other.use"(%t) : (tensor<4xf32>) -> ()
  ^
<stdin>:9:8: error: 'arith.negf' needs loops over a tensor that has no rank
  %0 = arith.negf %t : tensor<*xf32>
       ^
<stdin>:16:8: error: no buffer can be found for result 0 of 'tensor.insert'
  %0 = tensor.insert %x into %0[] : tensor<f32>
       ^
<stdin>:20:1: error: 'func.func' has a tensor in its type that no buffer can hold
func.func private @odd(tensor<2x!other.element>)
^
<stdin>:23:8: error: 'tensor.empty' gives tensor<2x!other.element>, which no buffer can hold
  %0 = tensor.empty() : tensor<2x!other.element>
       ^
<stdin>:28:8: error: 'tensor.bitcast' cannot work on buffers of signed or unsigned integers
  %0 = tensor.bitcast %t : tensor<2xui8> to tensor<2xi8>
       ^
