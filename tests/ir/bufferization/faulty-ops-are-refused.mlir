// flags: --split-input-file
// status: 1
func.func @f() {
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %i: index) {
  %0 = bufferization.alloc_tensor(%i) copy(%v) : tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = bufferization.to_buffer %v : tensor<4xf32> to memref<?xf32>
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xi32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: memref<4xf32>) {
  bufferization.materialize_in_destination %v in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: memref<4xf32>) {
  %0 = bufferization.materialize_in_destination %v in writable %m : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  bufferization.materialize_in_destination %v in %v : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = bufferization.materialize_in_destination %v in restrict %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %m: memref<4xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<4x6xf32>, memref<4xf32>) -> ()
  return
}
// -----
func.func @f(%m: memref<4xf32>, %c: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
// -----
func.func @f(%x: f32) {
  %0 = arith.negf %x {bufferization.manual_deallocation} : f32
  return
}
// -----
func.func @f(%x: f32) {
  %0 = arith.negf %x {bufferization.access = "read"} : f32
  return
}
// -----
func.func private @f(tensor<4xf32> {bufferization.access = "often"})
// -----
func.func private @f(tensor<4xf32> {bufferization.writable = true})
// -----
func.func private @f(tensor<4xf32> {bufferization.buffer_layout = 1})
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
// ----- errors -----
<stdin>:4:8: error: 'bufferization.alloc_tensor' has the wrong number of sizes: 0, where tensor<?xf32> needs 1
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
       ^
<stdin>:9:8: error: 'bufferization.alloc_tensor' takes its sizes from the tensor that it copies, and can have no others
  %0 = bufferization.alloc_tensor(%i) copy(%v) : tensor<4xf32>
       ^
<stdin>:14:8: error: 'bufferization.to_buffer' takes tensor<4xf32> and gives memref<?xf32>, which must have the very same shape
  %0 = bufferization.to_buffer %v : tensor<4xf32> to memref<?xf32>
       ^
<stdin>:19:8: error: 'bufferization.to_tensor' has tensor<4xi32> for its result 'result', which breaks the rule 'same_element(source, result)'
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xi32>
       ^
<stdin>:24:3: error: 'bufferization.materialize_in_destination' must say that its buffer is 'writable'
  bufferization.materialize_in_destination %v in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  ^
<stdin>:29:8: error: 'bufferization.materialize_in_destination' has no result if its destination is a buffer
  %0 = bufferization.materialize_in_destination %v in writable %m : (tensor<4xf32>, memref<4xf32>) -> tensor<4xf32>
       ^
<stdin>:34:3: error: 'bufferization.materialize_in_destination' must give a result with the type of its destination, tensor<4xf32>
  bufferization.materialize_in_destination %v in %v : (tensor<4xf32>, tensor<4xf32>) -> ()
  ^
<stdin>:39:8: error: 'bufferization.materialize_in_destination' can be 'restrict' or 'writable' only if its destination is a buffer
  %0 = bufferization.materialize_in_destination %v in restrict %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
       ^
<stdin>:44:3: error: 'bufferization.materialize_in_destination' has memref<4xf32> for its operand 'dest', which breaks the rule 'same_shape(source, dest)'
  bufferization.materialize_in_destination %t in writable %m : (tensor<4x6xf32>, memref<4xf32>) -> ()
  ^
<stdin>:49:3: error: 'bufferization.dealloc' needs a condition for each buffer, but has 2 for 1
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  ^
<stdin>:54:8: error: 'arith.negf' has 'bufferization.manual_deallocation', but neither allocates nor frees
  %0 = arith.negf %x {bufferization.manual_deallocation} : f32
       ^
<stdin>:59:8: error: 'arith.negf' has 'bufferization.access', which has no meaning on an op
  %0 = arith.negf %x {bufferization.access = "read"} : f32
       ^
<stdin>:63:1: error: 'func.func' has "often" for 'bufferization.access', which must be "none", "read", "write" or "read-write"
func.func private @f(tensor<4xf32> {bufferization.access = "often"})
^
<stdin>:65:1: error: 'func.func' has no body, so no argument can have 'bufferization.writable'
func.func private @f(tensor<4xf32> {bufferization.writable = true})
^
<stdin>:67:1: error: 'func.func' has 1 : i64 for 'bufferization.buffer_layout', which must be a layout
func.func private @f(tensor<4xf32> {bufferization.buffer_layout = 1})
^
