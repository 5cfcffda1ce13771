// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", any>
!Box = !generic.struct<Box<!T> {value: !T}>
!Plain = !generic.apply<!Box, f32>
!Tried = !generic.apply<!Box, vector<4xf32>>
shader.fragment @main(%in: !Plain) -> !Tried {
  %out = ub.poison : !Tried
  shader.return %out : !Tried
}
// -----
!T = !builtin.var<"T", any>
!Box = !generic.struct<Box<!T> {value: !T}>
!Plain = !generic.apply<!Box, f32>
!Tried = !generic.apply<!Box, !shader.pointer<f32, device>>
shader.fragment @main(%in: !Plain) -> !Tried {
  %out = ub.poison : !Tried
  shader.return %out : !Tried
}
