// flags: --split-input-file
// status: 1
hw.module @leaf(in %a: i8) {}
hw.module @wrong_name(in %p: i8) {
  hw.instance "x" @leaf(b: %p: i8) -> ()
}
// -----
hw.module @leaf(out a: i8) {
  %0 = hw.constant 0 : i8
  hw.output %0 : i8
}
hw.module @wrong_type() {
  %0 = hw.instance "x" @leaf() -> (a: i4)
}
// -----
hw.module @no_module() {
  hw.instance "x" @missing() -> ()
}
// -----
hw.module @undriven(out a: i8) {}
// -----
hw.module @twice(in %a: i8, out a: i8) {}
// -----
hw.module @inputs_come_first(out a: i8, in %b: i8) {}
// -----
hw.module @no_name(out 4: i8) {}
// -----
hw.module @members(in %a: !hw.struct<x: i8, x: i1>) {}
// -----
hw.module @no_member(in %a: !hw.struct<x: i8>) {
  %0 = hw.struct_extract %a[y] : !hw.struct<x: i8>
}
// -----
hw.module @few_members(in %a: i8) {
  %0 = hw.struct_create(%a) : !hw.struct<x: i8, y: i8>
}
// -----
hw.module @few_elements(in %a: i8) {
  %0 = hw.array_create(%a) : !hw.array<2xi8>
}
// -----
"hw.module"() <{sym_name = "few_arguments", signature = (i8) -> (), input_names = ["a"], output_names = []}> ({
  hw.output
}) : () -> ()
// -----
hw.module @wrong_member(in %a: i8) {
  %0 = "hw.struct_create"(%a) : (i8) -> !hw.struct<x: i1>
}
// -----
hw.module @no_struct(in %a: i8) {
  %0 = hw.struct_extract %a[x] : i8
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
// ----- errors -----
<stdin>:5:3: error: 'hw.instance' has the ports ["b"], but its module has ["a"]
  hw.instance "x" @leaf(b: %p: i8) -> ()
  ^
<stdin>:3:1: note: this is the module
hw.module @leaf(in %a: i8) {}
^
<stdin>:13:8: error: 'hw.instance' has the ports () -> i4, but its module has () -> i8
  %0 = hw.instance "x" @leaf() -> (a: i4)
       ^
<stdin>:8:1: note: this is the module
hw.module @leaf(out a: i8) {
^
<stdin>:17:3: error: 'hw.instance' names @missing, which is no 'hw.module'
  hw.instance "x" @missing() -> ()
  ^
<stdin>:20:1: error: 'hw.module' has the ports () -> i8, but a body of () -> ()
hw.module @undriven(out a: i8) {}
^
<stdin>:22:1: error: 'hw.module' has two ports called "a"
hw.module @twice(in %a: i8, out a: i8) {}
^
<stdin>:24:41: error: expected 'out', but found 'in'
hw.module @inputs_come_first(out a: i8, in %b: i8) {}
                                        ^
<stdin>:26:24: error: expected a keyword or a string, but found '4'
hw.module @no_name(out 4: i8) {}
                       ^
<stdin>:28:37: error: two members are called "x"
hw.module @members(in %a: !hw.struct<x: i8, x: i1>) {}
                                    ^
<stdin>:31:8: error: 'hw.struct_extract' finds no member "y" in !hw.struct<x: i8>
  %0 = hw.struct_extract %a[y] : !hw.struct<x: i8>
       ^
<stdin>:35:8: error: 'hw.struct_create' needs 2 members for !hw.struct<x: i8, y: i8>, but has 1
  %0 = hw.struct_create(%a) : !hw.struct<x: i8, y: i8>
       ^
<stdin>:39:8: error: 'hw.array_create' needs 2 elements, but has 1
  %0 = hw.array_create(%a) : !hw.array<2xi8>
       ^
<stdin>:42:1: error: 'hw.module' has the ports (i8) -> (), but a body of () -> ()
"hw.module"() <{sym_name = "few_arguments", signature = (i8) -> (), input_names = ["a"], output_names = []}> ({
^
<stdin>:47:8: error: 'hw.struct_create' has i8 for its operand 'members' #0, which must be i1
  %0 = "hw.struct_create"(%a) : (i8) -> !hw.struct<x: i1>
       ^
<stdin>:51:8: error: 'hw.struct_extract' has i8 for its operand 'input', which breaks the rule '!hw.struct'
  %0 = hw.struct_extract %a[x] : i8
       ^
