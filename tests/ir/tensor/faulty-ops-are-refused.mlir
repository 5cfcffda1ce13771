// flags: --split-input-file
// status: 1
func.func @f(%i: index) {
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}
// -----
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}
// -----
func.func @f(%x: f32) {
  %0 = tensor.generate { ^bb0(%a: index, %b: index): tensor.yield %x : f32 } : tensor<2xf32>
  return
}
// -----
func.func @f() {
  %0 = tensor.generate { ^bb0(%a: index): tensor.yield %a : index } : tensor<2xf32>
  return
}
// -----
func.func @f(%scalar: tensor<f32>, %i: index) {
  %0 = tensor.dim %scalar, %i : tensor<f32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %i: index) {
  %0 = tensor.extract %t[%i] : tensor<4x6xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.cast %v : tensor<4xf32> to tensor<5xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %sizes: tensor<2xindex>) {
  %0 = tensor.reshape %v(%sizes) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %sizes: tensor<2xindex>) {
  %0 = tensor.reshape %v(%sizes) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>) {
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x6xf32> to tensor<2xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.extract_slice %v[1] [3] [2] : tensor<4xf32> to tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %v: tensor<4xf32>) {
  %0 = tensor.insert_slice %v into %t[0, 0] [2, 2] [1, 1] : tensor<4xf32> into tensor<4x6xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%a: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<5xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.concat dim(1) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %at: tensor<3x1xindex>) {
  %0 = tensor.scatter %v into %v[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'tensor.empty' has the wrong number of sizes: 1, where tensor<4xf32> needs 0
  %0 = tensor.empty(%i) : tensor<4xf32>
       ^
<stdin>:9:8: error: 'tensor.from_elements' has the wrong number of elements: 1, where tensor<2xf32> needs 2
  %0 = tensor.from_elements %x : tensor<2xf32>
       ^
<stdin>:14:8: error: 'tensor.generate' needs a body that takes an index for each dimension of tensor<2xf32>
  %0 = tensor.generate { ^bb0(%a: index, %b: index): tensor.yield %x : f32 } : tensor<2xf32>
       ^
<stdin>:19:8: error: 'tensor.generate' needs a body that yields f32
  %0 = tensor.generate { ^bb0(%a: index): tensor.yield %a : index } : tensor<2xf32>
       ^
<stdin>:24:8: error: 'tensor.dim' takes tensor<f32>, which has no dimensions
  %0 = tensor.dim %scalar, %i : tensor<f32>
       ^
<stdin>:29:8: error: 'tensor.extract' has the wrong number of indices: 1, where tensor<4x6xf32> needs 2
  %0 = tensor.extract %t[%i] : tensor<4x6xf32>
       ^
<stdin>:34:8: error: 'tensor.cast' cannot cast tensor<4xf32> to tensor<5xf32>: their shapes differ
  %0 = tensor.cast %v : tensor<4xf32> to tensor<5xf32>
       ^
<stdin>:39:8: error: 'tensor.bitcast' cannot cast tensor<4xf32> to tensor<4xi16>: their widths differ
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>
       ^
<stdin>:44:8: error: 'tensor.reshape' cannot make the 4 elements of tensor<4xf32> into tensor<2x3xf32>
  %0 = tensor.reshape %v(%sizes) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>
       ^
<stdin>:49:8: error: 'tensor.reshape' needs a shape whose size is 1 to give tensor<?xf32>
  %0 = tensor.reshape %v(%sizes) : (tensor<4xf32>, tensor<2xindex>) -> tensor<?xf32>
       ^
<stdin>:54:8: error: 'tensor.collapse_shape' needs groups that list the dimensions of tensor<4x6xf32> in order
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xf32> into tensor<24xf32>
       ^
<stdin>:59:8: error: 'tensor.expand_shape' has a group in tensor<2x3xf32> whose size is not that of dimension 0 of tensor<4xf32>
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
       ^
<stdin>:64:8: error: 'tensor.extract_slice' needs an offset, a size and a stride for each dimension of tensor<4x6xf32>
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4x6xf32> to tensor<2xf32>
       ^
<stdin>:69:8: error: 'tensor.extract_slice' reaches outside dimension 0 of tensor<4xf32>
  %0 = tensor.extract_slice %v[1] [3] [2] : tensor<4xf32> to tensor<3xf32>
       ^
<stdin>:74:8: error: 'tensor.insert_slice' has the wrong shape in tensor<4xf32>: the slice is tensor<2x2xf32>, less any dimensions of size 1
  %0 = tensor.insert_slice %v into %t[0, 0] [2, 2] [1, 1] : tensor<4xf32> into tensor<4x6xf32>
       ^
<stdin>:79:3: error: 'tensor.parallel_insert_slice' must be inside the terminator of a parallel loop, such as 'scf.forall.in_parallel'
  tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  ^
<stdin>:84:8: error: 'tensor.pad' pads dimension 0 to the size 6, but gives tensor<5xf32>
  %0 = tensor.pad %v low[1] high[1] { ^bb0(%a: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<5xf32>
       ^
<stdin>:89:8: error: 'tensor.concat' joins along dimension 1, which tensor<8xf32> lacks
  %0 = tensor.concat dim(1) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
       ^
<stdin>:94:8: error: 'tensor.concat' makes tensor<8xf32>, which cannot be tensor<7xf32>
  %0 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<7xf32>
       ^
<stdin>:99:8: error: 'tensor.gather' needs 'gather_dims' to list one or more dimensions of tensor<4x6xf32>, in ascending order
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x6xf32>
       ^
<stdin>:104:8: error: 'tensor.gather' has its slices in tensor<3x4xf32>, but they make tensor<3x1x6xf32> or tensor<3x6xf32>
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
       ^
<stdin>:109:8: error: 'tensor.scatter' must say that its indices are 'unique'
  %0 = tensor.scatter %v into %v[%at] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
       ^
