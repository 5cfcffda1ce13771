// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", number>
generic.func @large<!T>() -> !T {
  %0 = generic.literal 300 : !T
  generic.return %0 : !T
}
func.func @main() {
  %0 = generic.call @large() : () -> i8
  return
}
// -----
!T = !builtin.var<"T", any>
generic.func @fill<!T>() {
  %0 = memref.alloca() : memref<4x!T>
  generic.return
}
func.func @main() {
  generic.call @fill<tuple<i1>>() : () -> ()
  return
}
// -----
func.func @main() {
  %0 = generic.literal 1 : si8
  return
}
// -----
func.func @main() {
  %0 = generic.literal 1 : !builtin.var<"T", float>
  return
}
// ----- output -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:5:8: error: 'generic.literal' has the value 300, which does not fit i8
  %0 = generic.literal 300 : !T
       ^
<stdin>:9:8: note: in @large<i8>, which is called here
  %0 = generic.call @large() : () -> i8
       ^
<stdin>:15:8: error: a memref cannot have elements of type tuple<i1>
  %0 = memref.alloca() : memref<4x!T>
       ^
<stdin>:19:3: note: in @fill<tuple<i1>>, which is called here
  generic.call @fill<tuple<i1>>() : () -> ()
  ^
<stdin>:24:8: error: 'generic.literal' has type si8, of which no dialect can make a constant
  %0 = generic.literal 1 : si8
       ^
<stdin>:29:8: error: 'generic.literal' uses !builtin.var<"T", float> outside any generic function
  %0 = generic.literal 1 : !builtin.var<"T", float>
       ^
