// flags: --split-input-file
// status: 1
func.func @f(%m: memref<4x4xf32>, %i: index, %v: vector<2xf32>) {
  vector.transfer_write %v, %m[%i] : vector<2xf32>, memref<4x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %w: vector<2x3xf32>) {
  vector.transfer_write %w, %t[%i] : vector<2x3xf32>, tensor<4xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_write %x, %t[%i] : f32, tensor<4xf32>
  return
}
// -----
func.func @f(%i: index, %x: f32, %v: vector<2xf32>) {
  vector.transfer_read %v[%i], %x : vector<2xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<3xi8>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x {in_bounds = [true, true]} : tensor<4xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x {masked = [true]} : tensor<4xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a, b) -> (a)>} : tensor<4xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a) -> (a, 0)>} : tensor<4xf32>, vector<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %x: f32) {
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a) -> (a, a)>} : tensor<4xf32>, vector<2x2xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %v: vector<2xf32>) {
  vector.transfer_write %v, %t[%i] {permutation_map = affine_map<(a) -> (0)>} : vector<2xf32>, tensor<4xf32>
  return
}
// -----
func.func @f(%rows: memref<4xvector<2xf32>>, %i: index, %v: vector<2xf32>, %mask: vector<2xi1>) {
  vector.transfer_read %rows[%i], %v, %mask : memref<4xvector<2xf32>>, vector<2x2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %i: index, %w: vector<2x3xf32>, %grid: vector<2x3xi1>) {
  "vector.transfer_write"(%w, %m, %i, %i, %grid) <{operandSegmentSizes = array<i32: 1, 1, 2, 1>,
      permutation_map = affine_map<(a, b) -> (b, a)>, in_bounds = [true, true]}>
      : (vector<2x3xf32>, memref<4x4xf32>, index, index, vector<2x3xi1>) -> ()
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %v: vector<2xf32>) {
  "vector.transfer_write"(%v, %t, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>,
      permutation_map = affine_map<(a) -> (a)>, in_bounds = [true]}> : (vector<2xf32>, tensor<4xf32>, index) -> ()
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
// ----- errors -----
<stdin>:4:3: error: 'vector.transfer_write' needs an index for each dimension of memref<4x4xf32>, but has 1
  vector.transfer_write %v, %m[%i] : vector<2xf32>, memref<4x4xf32>
  ^
<stdin>:9:38: error: a transfer between tensor<4xf32> and vector<2x3xf32> needs a permutation map
  vector.transfer_write %w, %t[%i] : vector<2x3xf32>, tensor<4xf32>
                                     ^
<stdin>:14:38: error: expected a vector type, but found f32
  vector.transfer_write %x, %t[%i] : f32, tensor<4xf32>
                                     ^
<stdin>:19:37: error: expected a ranked memref or tensor, but found vector<2xf32>
  vector.transfer_read %v[%i], %x : vector<2xf32>, vector<2xf32>
                                    ^
<stdin>:24:3: error: 'vector.transfer_read' cannot fill the last dimension of vector<3xi8> with whole elements of type f32
  vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<3xi8>
  ^
<stdin>:29:3: error: 'vector.transfer_read' needs an entry in 'in_bounds' for each result of its permutation map, but has 2
  vector.transfer_read %t[%i], %x {in_bounds = [true, true]} : tensor<4xf32>, vector<2xf32>
  ^
<stdin>:34:3: error: 'vector.transfer_read' has the attribute 'masked', whose place 'in_bounds' has taken
  vector.transfer_read %t[%i], %x {masked = [true]} : tensor<4xf32>, vector<2xf32>
  ^
<stdin>:39:3: error: 'vector.transfer_read' needs a permutation map with no symbols and the dimensions of tensor<4xf32>
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a, b) -> (a)>} : tensor<4xf32>, vector<2xf32>
  ^
<stdin>:44:3: error: 'vector.transfer_read' needs a result in its permutation map for each dimension of vector<2xf32> that runs through its base
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a) -> (a, 0)>} : tensor<4xf32>, vector<2xf32>
  ^
<stdin>:49:3: error: 'vector.transfer_read' needs each result of its permutation map to be 0 or a dimension of its own
  vector.transfer_read %t[%i], %x {permutation_map = affine_map<(a) -> (a, a)>} : tensor<4xf32>, vector<2x2xf32>
  ^
<stdin>:54:3: error: 'vector.transfer_write' needs each result of its permutation map to be a dimension of its own
  vector.transfer_write %v, %t[%i] {permutation_map = affine_map<(a) -> (0)>} : vector<2xf32>, tensor<4xf32>
  ^
<stdin>:59:3: error: 'vector.transfer_read' can have no mask, since the elements of its base are vectors
  vector.transfer_read %rows[%i], %v, %mask : memref<4xvector<2xf32>>, vector<2x2xf32>
  ^
<stdin>:64:3: error: 'vector.transfer_write' needs a mask of type vector<3x2xi1>, but has vector<2x3xi1>
  "vector.transfer_write"(%w, %m, %i, %i, %grid) <{operandSegmentSizes = array<i32: 1, 1, 2, 1>,
  ^
<stdin>:71:3: error: 'vector.transfer_write' writes into a tensor, so it needs a result of type tensor<4xf32>
  "vector.transfer_write"(%v, %t, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>,
  ^
