// flags: --split-input-file --allow-unregistered-dialect
// status: 1
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.apply affine_map<(i) -> (i, i)>(%n)
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = "affine.min"(%n, %n) <{map = affine_map<(i) -> (i)>}> : (index, index) -> index
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.max affine_map<(i) -> ()>(%n)
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0:3 = affine.delinearize_index %n into (4) : index, index, index
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.linearize_index [%n] by (2, 2) : index
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'affine.apply' needs a map with one result, not 2
  %0 = affine.apply affine_map<(i) -> (i, i)>(%n)
       ^
<stdin>:9:8: error: 'affine.min' needs an operand for each dimension and symbol, but has 2 for 1
  %0 = "affine.min"(%n, %n) <{map = affine_map<(i) -> (i)>}> : (index, index) -> index
       ^
<stdin>:14:8: error: 'affine.max' needs a result in its 'map'
  %0 = affine.max affine_map<(i) -> ()>(%n)
       ^
<stdin>:19:10: error: 'affine.delinearize_index' has 3 indices, but a basis of 1 needs as many or one more
  %0:3 = affine.delinearize_index %n into (4) : index, index, index
         ^
<stdin>:24:10: error: 'affine.delinearize_index' needs a positive basis, but has 0 in it
  %0:2 = affine.delinearize_index %n into (0) : index, index
         ^
<stdin>:29:8: error: 'affine.linearize_index' has 1 indices, but a basis of 2 needs as many or one more
  %0 = affine.linearize_index [%n] by (2, 2) : index
       ^
