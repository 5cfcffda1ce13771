// flags: --split-input-file --allow-unregistered-dialect
// status: 1
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.load %m[0, 0] : memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.prefetch %m[0], peek, locality<1>, data : memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.dma_start %m[0], %m[0], %m[0], %n : memref<4xf32>, memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.dma_wait %x[0], %n : f32
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'affine.load' has 2 indices, but memref<4xf32> needs 1
  %0 = affine.load %m[0, 0] : memref<4xf32>
       ^
<stdin>:9:8: error: 'affine.vector_load' has vector<2xi32> for its result 'result', which breaks the rule 'same_element(memref, result)'
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
       ^
<stdin>:14:3: error: 'affine.prefetch' has 4 : i32 for its attribute 'localityHint', which must be an i32 from 0 to 3
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  ^
<stdin>:19:26: error: 'peek' is no case of 'memref.access'; it has read, write
  affine.prefetch %m[0], peek, locality<1>, data : memref<4xf32>
                         ^
<stdin>:24:3: error: 'affine.dma_start' needs a count after its tag, and then both a stride and a run's length or neither
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<4xf32>
  ^
<stdin>:29:3: error: expected a type for each buffer, but found 2 for 3
  affine.dma_start %m[0], %m[0], %m[0], %n : memref<4xf32>, memref<4xf32>
  ^
<stdin>:34:3: error: 'affine.dma_wait' needs a ranked memref as operand 0, not f32
  affine.dma_wait %x[0], %n : f32
  ^
