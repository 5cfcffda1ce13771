// flags: --split-input-file
// status: 1
shader.compute @main(%a: !shader.array_ref<!builtin.var<"T", float>, device>) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main() attributes {workgroup_size = array<i32: 1>} { shader.return }
func.call @main() : () -> ()
// -----
shader.compute private @main() attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main() attributes {workgroup_size = array<i32: 0>} { shader.return }
// -----
shader.compute @main(%a: f32) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.pointer<f32, threadgroup>) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main() -> f32 attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.sampler) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.sampler {shader.bindings = 0}) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.sampler {shader.binding = 1}, %b: !shader.sampler {shader.set = 0, shader.binding = 1}) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.sampler {shader.binding = 0, shader.name = 1}) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
shader.compute @main(%a: !shader.pointer<f32, device> {shader.push_constant}) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
!P = !shader.pointer<f32, constant>
shader.compute @main(%a: !P {shader.push_constant}, %b: !P {shader.push_constant}) attributes {workgroup_size = array<i32: 1>} { shader.return }
// -----
!S = !generic.struct<S {a: f32}>
shader.fragment @main(%in: !S, %more: !S) -> !S { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S) { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S) -> !S { shader.return }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S {shader.fields = 1}) -> !S { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S {shader.fields = {b = 1}}) -> !S { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S {shader.fields = {a = -1}}) -> !S { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S {shader.fields = {a = #shader.builtin<depth>}}) -> !S { shader.return %in : !S }
// -----
!S = !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S) -> (!S {shader.fields = {a = #shader.builtin<position>}}) { shader.return %in : !S }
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
// ----- errors -----
<stdin>:3:1: error: 'shader.compute' is an entry point, so it cannot be generic; call a 'generic.func' from it
shader.compute @main(%a: !shader.array_ref<!builtin.var<"T", float>, device>) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:6:1: error: 'func.call' refers to @main, which is no function
func.call @main() : () -> ()
^
<stdin>:5:1: note: @main is declared here
shader.compute @main() attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:8:1: error: 'shader.compute' is an entry point, so it must be public and have a body
shader.compute private @main() attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:10:1: error: 'shader.compute' needs one to three positive numbers in 'workgroup_size'
shader.compute @main() attributes {workgroup_size = array<i32: 0>} { shader.return }
^
<stdin>:12:1: error: 'shader.compute' has f32 as argument #0, which is no resource
shader.compute @main(%a: f32) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:14:1: error: 'shader.compute' has !shader.pointer<f32, threadgroup> as argument #0, which is no resource
shader.compute @main(%a: !shader.pointer<f32, threadgroup>) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:16:1: error: 'shader.compute' returns nothing; write results to a buffer
shader.compute @main() -> f32 attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:18:1: error: 'shader.compute' needs {shader.binding = N} on argument #0, and 'shader.set' unless that is 0
shader.compute @main(%a: !shader.sampler) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:20:1: error: 'shader.compute' has 'shader.bindings' on a value of type !shader.sampler, which takes shader.set, .binding, .push_constant and .name
shader.compute @main(%a: !shader.sampler {shader.bindings = 0}) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:22:1: error: 'shader.compute' has two arguments at binding 1 of set 0
shader.compute @main(%a: !shader.sampler {shader.binding = 1}, %b: !shader.sampler {shader.set = 0, shader.binding = 1}) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:24:1: error: 'shader.compute' needs a string for the 'shader.name' of argument #0
shader.compute @main(%a: !shader.sampler {shader.binding = 0, shader.name = 1}) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:26:1: error: 'shader.compute' pushes argument #0, which must be a constant pointer with no binding
shader.compute @main(%a: !shader.pointer<f32, device> {shader.push_constant}) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:29:1: error: 'shader.compute' can take only one push constant
shader.compute @main(%a: !P {shader.push_constant}, %b: !P {shader.push_constant}) attributes {workgroup_size = array<i32: 1>} { shader.return }
^
<stdin>:32:1: error: 'shader.fragment' must take exactly one struct of inputs, but takes 2
shader.fragment @main(%in: !S, %more: !S) -> !S { shader.return %in : !S }
^
<stdin>:35:1: error: 'shader.vertex' must return one primitive struct
shader.vertex @main(%in: !S) { shader.return %in : !S }
^
<stdin>:38:38: error: 'shader.return' must return !generic.struct<S {a: f32}>
shader.vertex @main(%in: !S) -> !S { shader.return }
                                     ^
<stdin>:41:1: error: 'shader.vertex' needs a dictionary in 'shader.fields', from fields to locations and built-ins
shader.vertex @main(%in: !S {shader.fields = 1}) -> !S { shader.return %in : !S }
^
<stdin>:44:1: error: 'shader.vertex' places the field "b", which !generic.struct<S {a: f32}> lacks
shader.vertex @main(%in: !S {shader.fields = {b = 1}}) -> !S { shader.return %in : !S }
^
<stdin>:47:1: error: 'shader.vertex' places the field "a" at -1 : i64, which is no location or built-in
shader.vertex @main(%in: !S {shader.fields = {a = -1}}) -> !S { shader.return %in : !S }
^
<stdin>:50:1: error: 'shader.vertex' has no #shader.builtin<depth> among its inputs
shader.vertex @main(%in: !S {shader.fields = {a = #shader.builtin<depth>}}) -> !S { shader.return %in : !S }
^
<stdin>:53:1: error: 'shader.vertex' needs vector<4xf32> for #shader.builtin<position>, but the field "a" is f32
shader.vertex @main(%in: !S) -> (!S {shader.fields = {a = #shader.builtin<position>}}) { shader.return %in : !S }
^
