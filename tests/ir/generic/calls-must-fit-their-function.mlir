// flags: --split-input-file
// status: 1
!T = !builtin.var<"T", float>
generic.func @f<!T>(%a: !T) {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @f(%i) : (i32) -> ()
  return
}
// -----
!T = !builtin.var<"T", float>
generic.func @f<!T>(%a: !T, %b: !T) {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @f(%x, %y) : (f32, f64) -> ()
  return
}
// -----
!T = !builtin.var<"T", float>
generic.func @f<!T>() {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @f() : () -> ()
  return
}
// -----
!T = !builtin.var<"T", float>
generic.func @f<!T>() {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @f<f32, f32>() : () -> ()
  return
}
// -----
!T = !builtin.var<"T", float>
generic.func @f<!T>() {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @main() : () -> ()
  return
}
// -----
!T = !builtin.var<"T", float>
generic.func @f<!T>() {
  generic.return
}
func.func @main(%i: i32, %x: f32, %y: f64) {
  generic.call @absent() : () -> ()
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:8:3: error: i32 cannot stand for T, whose bound is 'float'
  generic.call @f(%i) : (i32) -> ()
  ^
<stdin>:4:1: note: @f is declared here
generic.func @f<!T>(%a: !T) {
^
<stdin>:17:3: error: 'generic.call' has type (f32, f64) -> (), but @f<f32> has type (f32, f32) -> ()
  generic.call @f(%x, %y) : (f32, f64) -> ()
  ^
<stdin>:13:1: note: @f is declared here
generic.func @f<!T>(%a: !T, %b: !T) {
^
<stdin>:26:3: error: 'generic.call' has types that do not say what T is; state it, as in @f<...>
  generic.call @f() : () -> ()
  ^
<stdin>:22:1: note: @f is declared here
generic.func @f<!T>() {
^
<stdin>:35:3: error: expected 1 type argument, not 2
  generic.call @f<f32, f32>() : () -> ()
  ^
<stdin>:31:1: note: @f is declared here
generic.func @f<!T>() {
^
<stdin>:44:3: error: 'generic.call' refers to @main, which is no generic function
  generic.call @main() : () -> ()
  ^
<stdin>:53:3: error: 'generic.call' refers to @absent, which is not declared
  generic.call @absent() : () -> ()
  ^
