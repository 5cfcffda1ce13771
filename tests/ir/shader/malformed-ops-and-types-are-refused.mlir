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
