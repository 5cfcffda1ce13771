// flags: --split-input-file
// status: 1
func.func @f(%a: !shader.array<f32, 0>) {
  
  return
}
// -----
func.func @f(%a: !shader.matrix<f32, 5, 2>) {
  
  return
}
// -----
func.func @f(%a: !shader.matrix<i32, 2, 2>) {
  
  return
}
// -----
func.func @f(%a: !shader.enum<"E", ["a", "a"]>) {
  
  return
}
// -----
func.func @f(%a: !shader.pointer<f32, global>) {
  
  return
}
// -----
func.func @f() {
  %0 = shader.variable : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%p: !shader.pointer<i32, constant>, %v: i32) {
  shader.store %v, %p : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%p: !shader.pointer<i32, constant>, %v: i32) {
  %0 = shader.atomic add %p, %v : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%p: !shader.pointer<i32, constant>) {
  %0 = shader.member %p["a"] : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%p: !shader.pointer<i32, constant>, %i: i32) {
  %0 = shader.element %p[%i] : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%p: !shader.pointer<i32, constant>) {
  %0 = shader.reference %p : !shader.pointer<i32, constant>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.extract %v[2] : vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.swizzle %v[0] : vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.swizzle %v[0, -1] : vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.construct(%v) : (vector<2xf32>) -> vector<3xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.construct(%v) : (vector<2xf32>) -> !shader.array<f32, 2>
  return
}
// -----
func.func @f(%v: vector<2xf32>) {
  %0 = shader.cross %v, %v : vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2xf32>, %m: !shader.matrix<f32, 3, 2>) {
  %0 = shader.product %m, %v : !shader.matrix<f32, 3, 2>, vector<2xf32>
  return
}
// -----
func.func @f() {
  %0 = shader.case "b" : !shader.enum<"E", ["a"]>
  return
}
// -----
func.func @f() {
  %0 = shader.specialization -1 = 0 : i32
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
<stdin>:3:31: error: an array needs at least one element
func.func @f(%a: !shader.array<f32, 0>) {
                              ^
<stdin>:8:32: error: a matrix has two to four columns and rows, not 5 and 2
func.func @f(%a: !shader.matrix<f32, 5, 2>) {
                               ^
<stdin>:13:32: error: 'shader.matrix' has i32 for its parameter 'element', which must be type<float>
func.func @f(%a: !shader.matrix<i32, 2, 2>) {
                               ^
<stdin>:18:30: error: an enum has the case "a" twice
func.func @f(%a: !shader.enum<"E", ["a", "a"]>) {
                             ^
<stdin>:23:39: error: 'global' is no case of 'shader.space'; it has thread, threadgroup, device, constant
func.func @f(%a: !shader.pointer<f32, global>) {
                                      ^
<stdin>:29:8: error: 'shader.variable' makes thread or threadgroup memory; other memory is an argument of the entry point
  %0 = shader.variable : !shader.pointer<i32, constant>
       ^
<stdin>:34:3: error: 'shader.store' cannot change constant memory
  shader.store %v, %p : !shader.pointer<i32, constant>
  ^
<stdin>:39:8: error: 'shader.atomic' needs threadgroup or device memory
  %0 = shader.atomic add %p, %v : !shader.pointer<i32, constant>
       ^
<stdin>:44:8: error: 'shader.member' needs the field "a", which i32 lacks
  %0 = shader.member %p["a"] : !shader.pointer<i32, constant>
       ^
<stdin>:49:8: error: 'shader.element' needs an array, a matrix or a vector to index, not i32
  %0 = shader.element %p[%i] : !shader.pointer<i32, constant>
       ^
<stdin>:54:8: error: 'shader.reference' needs a pointer to an array, not to i32
  %0 = shader.reference %p : !shader.pointer<i32, constant>
       ^
<stdin>:59:8: error: 'shader.extract' has the index 2, which is out of range for vector<2xf32>
  %0 = shader.extract %v[2] : vector<2xf32>
       ^
<stdin>:64:8: error: 'shader.swizzle' picks two to four lanes; for one, use 'shader.extract'
  %0 = shader.swizzle %v[0] : vector<2xf32>
       ^
<stdin>:69:8: error: 'shader.swizzle' has the index -1, which is out of range for vector<2xf32>
  %0 = shader.swizzle %v[0, -1] : vector<2xf32>
       ^
<stdin>:74:8: error: 'shader.construct' needs 3 parts for vector<3xf32>, but has 2
  %0 = shader.construct(%v) : (vector<2xf32>) -> vector<3xf32>
       ^
<stdin>:79:8: error: 'shader.construct' needs parts of type f32, but operand #0 is vector<2xf32>
  %0 = shader.construct(%v) : (vector<2xf32>) -> !shader.array<f32, 2>
       ^
<stdin>:84:8: error: 'shader.cross' needs vectors of three lanes
  %0 = shader.cross %v, %v : vector<2xf32>
       ^
<stdin>:89:8: error: 'shader.product' cannot multiply !shader.matrix<f32, 3, 2> by vector<2xf32>
  %0 = shader.product %m, %v : !shader.matrix<f32, 3, 2>, vector<2xf32>
       ^
<stdin>:94:8: error: 'shader.case' names the case "b", which !shader.enum<"E", ["a"]> lacks
  %0 = shader.case "b" : !shader.enum<"E", ["a"]>
       ^
<stdin>:99:8: error: 'shader.specialization' needs an id that is not negative
  %0 = shader.specialization -1 = 0 : i32
       ^
