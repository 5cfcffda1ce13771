// flags: --split-input-file
// status: 1
!T = !builtin.var<"T", any>
generic.func @add<!T>(%x: !T) -> !T {
  %0 = arith.addf %x, %x : !T
  generic.return %0 : !T
}
// -----
!T = !builtin.var<"T", any>
generic.func @stray<!T>() {
  %0 = ub.poison : vector<2x!builtin.var<"U", any>>
  generic.return
}
// -----
!T = !builtin.var<"T", any>
generic.func @wrong<!T>(%x: i32) -> !T {
  generic.return %x : i32
}
// -----
!T = !builtin.var<"T", any>
generic.func @nothing<!T>() -> !T {
  generic.return
}
// -----
!T = !builtin.var<"T", number>
generic.func @half<!T>() {
  %0 = generic.literal 0.5 : !T
  generic.return
}
// -----
func.func @hexadecimal() {
  %0 = generic.literal 0x10 : f32
  return
}
// -----
func.func @word() {
  %0 = "generic.literal"() <{value = "one"}> : () -> i32
  return
}
// -----
generic.func @plain() {
  generic.return
}
// -----
generic.func @concrete<i32>() {
  generic.return
}
// -----
generic.func @twice<!builtin.var<"T", any>, !builtin.var<"T", float>>() {
  generic.return
}
// -----
generic.func private @external<!builtin.var<"T", any>>()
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
// ----- errors -----
<stdin>:5:8: error: 'arith.addf' has !builtin.var<"T", any> for its operand 'lhs', which must be like<float>
  %0 = arith.addf %x, %x : !T
       ^
<stdin>:11:8: error: 'ub.poison' uses !builtin.var<"U", any>, which is no type parameter of @stray
  %0 = ub.poison : vector<2x!builtin.var<"U", any>>
       ^
<stdin>:17:3: error: 'generic.return' has i32 as operand 0, but @wrong returns !builtin.var<"T", any>
  generic.return %x : i32
  ^
<stdin>:22:3: error: 'generic.return' has 0 operands, but @nothing returns 1
  generic.return
  ^
<stdin>:27:8: error: 'generic.literal' has the fraction 0.5, so its type must be a float, not !builtin.var<"T", number>
  %0 = generic.literal 0.5 : !T
       ^
<stdin>:32:8: error: 'generic.literal' is hexadecimal, so its type must be an integer, not f32
  %0 = generic.literal 0x10 : f32
       ^
<stdin>:37:8: error: 'generic.literal' has the value 'one', which is no number
  %0 = "generic.literal"() <{value = "one"}> : () -> i32
       ^
<stdin>:41:1: error: 'generic.func' needs an attribute 'type_parameters' that is array<type<any>>
generic.func @plain() {
^
<stdin>:45:1: error: 'generic.func' has i32 as a type parameter, which is no named type variable
generic.func @concrete<i32>() {
^
<stdin>:49:1: error: 'generic.func' has two type parameters called T
generic.func @twice<!builtin.var<"T", any>, !builtin.var<"T", float>>() {
^
<stdin>:53:1: error: 'generic.func' needs a body to instantiate
generic.func private @external<!builtin.var<"T", any>>()
^
