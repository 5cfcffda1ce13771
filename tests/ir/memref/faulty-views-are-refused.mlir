// flags: --split-input-file
// status: 1
func.func @f(%m: memref<8xi8>) {
  %v = memref.subview %m[6] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1], offset: 6>>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.subview %m[2] [4] [1] : memref<8xi8> to memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xi8> to memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4, 2], strides: [1] : memref<8xi8> to memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xi8> to memref<4xi16>
  return
}
// -----
func.func @f(%m: memref<8xi8, 1>, %i: index) {
  %v = memref.view %m[%i][] : memref<8xi8, 1> to memref<2xf32>
  return
}
// -----
func.func @f(%m: memref<8xi8>, %i: index) {
  %v = memref.view %m[%i][] : memref<8xi8> to memref<?xf32>
  return
}
// -----
func.func @f(%m: memref<8xi8, strided<[2]>>, %i: index) {
  %v = memref.view %m[%i][] : memref<8xi8, strided<[2]>> to memref<f32>
  return
}
// -----
func.func @f(%m: memref<2x2xi8>) {
  %v = memref.transpose %m (i, j) -> (i, i) : memref<2x2xi8> to memref<2x2xi8>
  return
}
// -----
func.func @f(%m: memref<2x2xi8>) {
  %v = memref.transpose %m (i, j) -> (j, k) : memref<2x2xi8> to memref<2x2xi8>
  return
}
// -----
func.func @f(%m: memref<2x2xi8>) {
  %v = memref.transpose %m (i) -> (i) : memref<2x2xi8> to memref<2x2xi8>
  return
}
// -----
func.func @f(%m: memref<2x2xi8>) {
  %v = memref.transpose %m (i, j) -> (j, i) : memref<2x2xi8> to memref<2x2xi8>
  return
}
// -----
func.func @f(%m: memref<2x2xi8, strided<[4, 1]>>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x2xi8, strided<[4, 1]>> into memref<4xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 3] : memref<8xi8> into memref<3x3xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>, %s: memref<3xindex>) {
  %v = memref.reshape %m(%s) : (memref<8xi8>, memref<3xindex>) -> memref<?x?xi8>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.memory_space_cast %m : memref<8xi8> to memref<?xi8, 1>
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v = memref.assume_alignment %m, 12 : memref<8xi8>
  return
}
// -----
func.func @f() {
  "memref.distinct_objects"() : () -> ()
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v:4 = memref.extract_strided_metadata %m : memref<8xi8> -> memref<f32>, index, index, index
  return
}
// -----
func.func @f(%m: memref<8xi8>) {
  %v:2 = memref.extract_strided_metadata %m : memref<8xi8> -> memref<i8>, index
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
// ----- errors -----
<stdin>:4:8: error: 'memref.subview' reaches outside dimension 0 of memref<8xi8>
  %v = memref.subview %m[6] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1], offset: 6>>
       ^
<stdin>:9:8: error: 'memref.subview' has the wrong layout in memref<4xi8>: the slice is memref<4xi8, strided<[1], offset: 2>>, less any dimensions of size 1
  %v = memref.subview %m[2] [4] [1] : memref<8xi8> to memref<4xi8>
       ^
<stdin>:14:8: error: 'memref.reinterpret_cast' needs the constant 0 as entry 0 of its offsets, to give memref<4xi8>
  %v = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xi8> to memref<4xi8>
       ^
<stdin>:19:8: error: 'memref.reinterpret_cast' has 2 sizes, but memref<4xi8> needs 1
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4, 2], strides: [1] : memref<8xi8> to memref<4xi8>
       ^
<stdin>:24:8: error: 'memref.reinterpret_cast' cannot make memref<4xi16> of memref<8xi8>: their elements differ
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xi8> to memref<4xi16>
       ^
<stdin>:29:8: error: 'memref.view' cannot make memref<2xf32> of memref<8xi8, 1>: their memory spaces differ
  %v = memref.view %m[%i][] : memref<8xi8, 1> to memref<2xf32>
       ^
<stdin>:34:8: error: 'memref.view' has 0 sizes, but memref<?xf32> needs 1
  %v = memref.view %m[%i][] : memref<8xi8> to memref<?xf32>
       ^
<stdin>:39:8: error: 'memref.view' needs a source with no layout, not memref<8xi8, strided<[2]>>
  %v = memref.view %m[%i][] : memref<8xi8, strided<[2]>> to memref<f32>
       ^
<stdin>:44:8: error: 'memref.transpose' needs a permutation, not affine_map<(d0, d1) -> (d0, d0)>
  %v = memref.transpose %m (i, j) -> (i, i) : memref<2x2xi8> to memref<2x2xi8>
       ^
<stdin>:49:42: error: expected the name of a listed dimension
  %v = memref.transpose %m (i, j) -> (j, k) : memref<2x2xi8> to memref<2x2xi8>
                                         ^
<stdin>:54:8: error: 'memref.transpose' permutes 1 dimensions, but takes memref<2x2xi8>
  %v = memref.transpose %m (i) -> (i) : memref<2x2xi8> to memref<2x2xi8>
       ^
<stdin>:59:8: error: 'memref.transpose' cannot give memref<2x2xi8>, which lacks the offset and the permuted sizes and strides of memref<2x2xi8>
  %v = memref.transpose %m (i, j) -> (j, i) : memref<2x2xi8> to memref<2x2xi8>
       ^
<stdin>:64:8: error: 'memref.collapse_shape' cannot regroup memref<2x2xi8, strided<[4, 1]>>, whose layout has no strides or leaves gaps
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x2xi8, strided<[4, 1]>> into memref<4xi8>
       ^
<stdin>:69:8: error: 'memref.expand_shape' has a group in memref<3x3xi8> whose size is not that of dimension 0 of memref<8xi8>
  %v = memref.expand_shape %m [[0, 1]] output_shape [3, 3] : memref<8xi8> into memref<3x3xi8>
       ^
<stdin>:74:8: error: 'memref.reshape' gives memref<?x?xi8>, so it needs a shape of exactly 2 sizes
  %v = memref.reshape %m(%s) : (memref<8xi8>, memref<3xindex>) -> memref<?x?xi8>
       ^
<stdin>:79:8: error: 'memref.memory_space_cast' cannot cast memref<8xi8> to memref<?xi8, 1>: only their memory spaces may differ
  %v = memref.memory_space_cast %m : memref<8xi8> to memref<?xi8, 1>
       ^
<stdin>:84:8: error: 'memref.assume_alignment' needs a power of two, not 12
  %v = memref.assume_alignment %m, 12 : memref<8xi8>
       ^
<stdin>:89:3: error: 'memref.distinct_objects' needs at least one buffer, and a result of the same type for each
  "memref.distinct_objects"() : () -> ()
  ^
<stdin>:94:10: error: 'memref.extract_strided_metadata' must give the base buffer memref<i8>, not memref<f32>
  %v:4 = memref.extract_strided_metadata %m : memref<8xi8> -> memref<f32>, index, index, index
         ^
<stdin>:99:10: error: 'memref.extract_strided_metadata' has 0 sizes, but memref<8xi8> needs 1
  %v:2 = memref.extract_strided_metadata %m : memref<8xi8> -> memref<i8>, index
         ^
