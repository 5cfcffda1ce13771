// flags: --split-input-file
// status: 1
!Twice = !generic.struct<Twice {a: i1, a: i1}>
// -----
!Open = !generic.struct<Open {a: !builtin.var<"T", any>}>
// -----
!T = !builtin.var<"T", float>
!Bad = !generic.apply<!generic.struct<Box<!T> {item: !T}>, i32>
// -----
!Box = !generic.struct<Box {item: f32}>
func.func @absent(%box: !Box) {
  %0 = generic.extract %box["other"] : !Box -> f32
  return
}
// -----
!Box = !generic.struct<Box {item: f32}>
func.func @mistyped(%x: i32) {
  %0 = generic.construct (%x) : (i32) -> !Box
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:25: error: the struct Twice has two fields called "a"
!Twice = !generic.struct<Twice {a: i1, a: i1}>
                        ^
<stdin>:5:24: error: the struct Open uses !builtin.var<"T", any>, which is not among its parameters
!Open = !generic.struct<Open {a: !builtin.var<"T", any>}>
                       ^
<stdin>:8:22: error: i32 cannot stand for T, whose bound is 'float'
!Bad = !generic.apply<!generic.struct<Box<!T> {item: !T}>, i32>
                     ^
<stdin>:12:8: error: 'generic.extract' reads the field "other", which !generic.struct<Box {item: f32}> lacks
  %0 = generic.extract %box["other"] : !Box -> f32
       ^
<stdin>:18:8: error: 'generic.construct' has i32 for its operand 'fields' #0, which must be f32
  %0 = generic.construct (%x) : (i32) -> !Box
       ^
