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
// ----- output -----
!Box_f32 = !generic.struct<Box<f32> {value: f32}>
!Box_vector_4xf32 = !generic.struct<Box<vector<4xf32>> {value: vector<4xf32>}>
module {
  shader.fragment @main(%arg0: !Box_f32) -> !Box_vector_4xf32 {
    %0 = ub.poison : !Box_vector_4xf32
    shader.return %0 : !Box_vector_4xf32
  }
}

// -----
// ----- errors -----
<stdin>:16:1: error: 'shader.fragment' must return a primitive struct, which !generic.struct<Box<!shader.pointer<f32, device>> {value: !shader.pointer<f32, device>}> is not
shader.fragment @main(%in: !Plain) -> !Tried {
^
