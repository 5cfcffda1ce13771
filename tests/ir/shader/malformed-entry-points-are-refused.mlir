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
