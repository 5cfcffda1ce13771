// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", any>
!Box = !generic.struct<Box<!T> {value: !T}>
!Plain = !generic.apply<!Box, f32>
!Tried = !generic.apply<!Box, vector<4xf32>>
shader.fragment @main(%in: !Tried, %items: !shader.array_ref<f32, constant> {shader.binding = 0}) -> !Plain {
  %out = ub.poison : !Plain
  shader.return %out : !Plain
}
// -----
!T = !builtin.var<"T", any>
!Box = !generic.struct<Box<!T> {value: !T}>
!Plain = !generic.apply<!Box, f32>
!Tried = !generic.apply<!Box, !shader.texture<f32, d2>>
shader.fragment @main(%in: !Tried, %items: !shader.array_ref<f32, constant> {shader.binding = 0}) -> !Plain {
  %out = ub.poison : !Plain
  shader.return %out : !Plain
}
// ----- output -----
!Box_f32 = !generic.struct<Box<f32> {value: f32}>
!Box_vector_4xf32 = !generic.struct<Box<vector<4xf32>> {value: vector<4xf32>}>
module {
  shader.fragment @main(%arg0: !Box_vector_4xf32, %arg1: !shader.array_ref<f32, constant> {shader.binding = 0 : i64}) -> !Box_f32 {
    %0 = ub.poison : !Box_f32
    shader.return %0 : !Box_f32
  }
}

// -----
// ----- errors -----
<stdin>:16:1: error: 'shader.fragment' has !generic.struct<Box<!shader.texture<f32, d2>> {value: !shader.texture<f32, d2>}> as argument #0, which is no primitive struct and no resource
shader.fragment @main(%in: !Tried, %items: !shader.array_ref<f32, constant> {shader.binding = 0}) -> !Plain {
^
