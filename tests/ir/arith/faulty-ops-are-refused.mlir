// flags: --split-input-file
// status: 1
func.func @f() {
  %r = arith.constant 1 : si8
  return
}
// -----
func.func @f() {
  %r = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}
// -----
func.func @f() {
  %r = arith.constant "text" : i8
  return
}
// -----
func.func @f(%x: i8) {
  %r = arith.extui %x : i8 to i8
  return
}
// -----
func.func @f(%x: f16) {
  %r = arith.truncf %x : f16 to bf16
  return
}
// -----
func.func @f(%x: i8) {
  %r = arith.bitcast %x : i8 to f16
  return
}
// -----
func.func @f(%x: i8) {
  %r = arith.index_cast %x : i8 to i16
  return
}
// -----
func.func @f(%x: vector<2xi8>) {
  %r = arith.extsi %x : vector<2xi8> to vector<3xi16>
  return
}
// -----
func.func @f(%x: tensor<2xi8>) {
  %r = arith.index_cast %x : tensor<2xi8> to tensor<?xindex>
  return
}
// -----
func.func @f(%x: f32) {
  %r = arith.addi %x, %x : f32
  return
}
// -----
func.func @f(%c: tensor<2xi1, "a">, %x: tensor<2xi8>) {
  %r = arith.select %c, %x, %x : tensor<2xi1, "a">, tensor<2xi8>
  return
}
// -----
func.func @f(%x: vector<2xf16>, %s: vector<3xf16>) {
  %r = arith.scaling_extf %x, %s : vector<2xf16>, vector<3xf16> to vector<2xf32>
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
// ----- errors -----
<stdin>:4:8: error: 'arith.constant' cannot make this constant of type si8: an integer must be signless
  %r = arith.constant 1 : si8
       ^
<stdin>:9:8: error: 'arith.constant' cannot make this constant of type vector<[2]xi8>: the elements of a scalable vector must all be the same
  %r = arith.constant dense<[1, 2]> : vector<[2]xi8>
       ^
<stdin>:14:8: error: 'arith.constant' cannot make this constant of type i8: the value must be an integer, a float or elements
  %r = arith.constant "text" : i8
       ^
<stdin>:19:8: error: 'arith.extui' cannot take i8 to i8: the result must be wider
  %r = arith.extui %x : i8 to i8
       ^
<stdin>:24:8: error: 'arith.truncf' cannot take f16 to bf16: the result must be narrower
  %r = arith.truncf %x : f16 to bf16
       ^
<stdin>:29:8: error: 'arith.bitcast' cannot take i8 to f16: their widths must be the same
  %r = arith.bitcast %x : i8 to f16
       ^
<stdin>:34:8: error: 'arith.index_cast' cannot take i8 to i16: one must be an index and the other an integer
  %r = arith.index_cast %x : i8 to i16
       ^
<stdin>:39:8: error: 'arith.extsi' has vector<3xi16> for its result 'out', which must be 'shape(T, integer.signless)' and agree with its other types
  %r = arith.extsi %x : vector<2xi8> to vector<3xi16>
       ^
<stdin>:44:8: error: 'arith.index_cast' cannot take tensor<2xi8> to tensor<?xindex>: their shapes must be the same
  %r = arith.index_cast %x : tensor<2xi8> to tensor<?xindex>
       ^
<stdin>:49:8: error: 'arith.addi' has f32 for its operand 'lhs', which must be like<integer.signless | index>
  %r = arith.addi %x, %x : f32
       ^
<stdin>:54:8: error: 'arith.select' needs one condition, or one for each element of tensor<2xi8>, and has tensor<2xi1, "a">
  %r = arith.select %c, %x, %x : tensor<2xi1, "a">, tensor<2xi8>
       ^
<stdin>:59:8: error: 'arith.scaling_extf' works on each element, so vector<2xf16> and vector<3xf16> must have the same kind and shape
  %r = arith.scaling_extf %x, %s : vector<2xf16>, vector<3xf16> to vector<2xf32>
       ^
