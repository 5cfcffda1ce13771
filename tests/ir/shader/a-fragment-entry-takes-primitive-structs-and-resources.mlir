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
