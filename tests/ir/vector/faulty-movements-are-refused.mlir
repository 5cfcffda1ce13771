// flags: --split-input-file
// status: 1
func.func @f(%a: i8) {
  %0 = vector.broadcast %a : i8 to vector<2xi16>
  return
}
// -----
func.func @f(%a: vector<[1]xi8>) {
  %0 = vector.broadcast %a : vector<[1]xi8> to vector<[2]xi8>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.shape_cast %a : vector<4xi8> to vector<2x3xi8>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.shape_cast %a : vector<4xi8> to vector<2x[2]xi8>
  return
}
// -----
func.func @f(%a: vector<2x3xi8>) {
  %0 = vector.transpose %a, [0] : vector<2x3xi8> to vector<2x3xi8>
  return
}
// -----
func.func @f(%a: vector<2x2xi8>) {
  %0 = vector.transpose %a, [1, 1] : vector<2x2xi8> to vector<2x2xi8>
  return
}
// -----
func.func @f(%a: vector<2x3xi8>) {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<2x3xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = vector.extract %a[0, 0] : i8 from vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = vector.extract %a[2] : i8 from vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2x2xi8>) {
  %0 = vector.extract %a[0] : i8 from vector<2x2xi8>
  return
}
// -----
func.func @f(%a: i8, %b: vector<2x2xi8>) {
  %0 = vector.insert %a, %b[0] : i8 into vector<2x2xi8>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [3], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [2]} : vector<4xi8> to vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<4xi8> to vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<[4]xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xi8> to vector<[2]xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>, %b: vector<2x2xi8>) {
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
  return
}
// -----
func.func @f(%a: vector<[8]xi8>) {
  %0 = vector.scalable.extract %a[3] : vector<2xi8> from vector<[8]xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = vector.shuffle %a, %a [4] : vector<2xi8>, vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2x2xi8>, %b: vector<2x3xi8>) {
  %0 = vector.shuffle %a, %b [0] : vector<2x2xi8>, vector<2x3xi8>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = vector.interleave %a, %a : vector<2xi8> -> vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<3xi8>) {
  %0:2 = vector.deinterleave %a : vector<3xi8> -> vector<1xi8>
  return
}
// -----
func.func @f(%a: i8) {
  %0 = vector.from_elements %a : vector<2xi8>
  return
}
// -----
func.func @f(%a: vector<2x4xi8>) {
  %0 = vector.bitcast %a : vector<2x4xi8> to vector<1x4xi16>
  return
}
// -----
func.func @f(%a: vector<4xi8>) {
  %0 = vector.bitcast %a : vector<4xi8> to vector<4xi16>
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
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'vector.broadcast' needs i16 or a vector of it, but has i8
  %0 = vector.broadcast %a : i8 to vector<2xi16>
       ^
<stdin>:9:8: error: 'vector.broadcast' cannot stretch vector<[1]xi8> to vector<[2]xi8>: each dimension must be 1, or as in the end of the result
  %0 = vector.broadcast %a : vector<[1]xi8> to vector<[2]xi8>
       ^
<stdin>:14:8: error: 'vector.shape_cast' must keep the number of elements, but casts vector<4xi8> to vector<2x3xi8>
  %0 = vector.shape_cast %a : vector<4xi8> to vector<2x3xi8>
       ^
<stdin>:19:8: error: 'vector.shape_cast' must keep the number of scalable dimensions, but casts vector<4xi8> to vector<2x[2]xi8>
  %0 = vector.shape_cast %a : vector<4xi8> to vector<2x[2]xi8>
       ^
<stdin>:24:8: error: 'vector.transpose' has a permutation of 1 dimensions for vector<2x3xi8>
  %0 = vector.transpose %a, [0] : vector<2x3xi8> to vector<2x3xi8>
       ^
<stdin>:29:8: error: 'vector.transpose' must name each dimension of vector<2x2xi8> once, so it cannot have 1 at place 1
  %0 = vector.transpose %a, [1, 1] : vector<2x2xi8> to vector<2x2xi8>
       ^
<stdin>:34:8: error: 'vector.transpose' gives vector<3x2xi8>, not vector<2x3xi8>
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<2x3xi8>
       ^
<stdin>:39:8: error: 'vector.extract' has a position with 2 entries, which is more than the rank of vector<2xi8>
  %0 = vector.extract %a[0, 0] : i8 from vector<2xi8>
       ^
<stdin>:44:8: error: 'vector.extract' has the index 2 in dimension 0, which is outside vector<2xi8>
  %0 = vector.extract %a[2] : i8 from vector<2xi8>
       ^
<stdin>:49:8: error: 'vector.extract' gives vector<2xi8> at this position, not i8
  %0 = vector.extract %a[0] : i8 from vector<2x2xi8>
       ^
<stdin>:54:8: error: 'vector.insert' takes vector<2xi8> at this position, not i8
  %0 = vector.insert %a, %b[0] : i8 into vector<2x2xi8>
       ^
<stdin>:59:8: error: 'vector.extract_strided_slice' has the offset 3 and the size 2 in dimension 0, which reach outside vector<4xi8>
  %0 = vector.extract_strided_slice %a {offsets = [3], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
       ^
<stdin>:64:8: error: 'vector.extract_strided_slice' has the stride 2, but every stride must be 1
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [2]} : vector<4xi8> to vector<2xi8>
       ^
<stdin>:69:8: error: 'vector.extract_strided_slice' has the size 0, which is not positive
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [0], strides = [1]} : vector<4xi8> to vector<2xi8>
       ^
<stdin>:74:8: error: 'vector.extract_strided_slice' must take a scalable dimension whole, but vector<[4]xi8> differs from vector<[2]xi8> in dimension 0
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xi8> to vector<[2]xi8>
       ^
<stdin>:79:8: error: 'vector.insert_strided_slice' needs an offset for each dimension of vector<2x2xi8>, but has 1
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
       ^
<stdin>:84:8: error: 'vector.scalable.extract' has the position 3, but needs one of 0, 2 and its multiples
  %0 = vector.scalable.extract %a[3] : vector<2xi8> from vector<[8]xi8>
       ^
<stdin>:89:8: error: 'vector.shuffle' has 4 in its mask, which is outside vector<2xi8> and vector<2xi8>
  %0 = vector.shuffle %a, %a [4] : vector<2xi8>, vector<2xi8>
       ^
<stdin>:94:8: error: 'vector.shuffle' needs vectors that differ in their first size at most, but has vector<2x2xi8> and vector<2x3xi8>
  %0 = vector.shuffle %a, %b [0] : vector<2x2xi8>, vector<2x3xi8>
       ^
<stdin>:99:8: error: 'vector.interleave' gives vector<4xi8>, not vector<2xi8>
  %0 = vector.interleave %a, %a : vector<2xi8> -> vector<2xi8>
       ^
<stdin>:104:10: error: 'vector.deinterleave' needs a vector whose last size is even, but has vector<3xi8>
  %0:2 = vector.deinterleave %a : vector<3xi8> -> vector<1xi8>
         ^
<stdin>:109:8: error: 'vector.from_elements' needs a scalar for each element of vector<2xi8>, but has 1
  %0 = vector.from_elements %a : vector<2xi8>
       ^
<stdin>:114:8: error: 'vector.bitcast' may change only the last size, but casts vector<2x4xi8> to vector<1x4xi16>
  %0 = vector.bitcast %a : vector<2x4xi8> to vector<1x4xi16>
       ^
<stdin>:119:8: error: 'vector.bitcast' casts 32 bits in the last dimension to 64
  %0 = vector.bitcast %a : vector<4xi8> to vector<4xi16>
       ^
