// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", any>
generic.func private @keep<!T>() {
  %own = shader.variable : !shader.pointer<!T, thread>
  %shared = shader.variable : !shader.pointer<!shader.array<!T, 2>, threadgroup>
  generic.return
}
generic.call @keep<f32>() : () -> ()
// -----
!T = !builtin.var<"T", any>
generic.func private @keep<!T>() {
  %own = shader.variable : !shader.pointer<!T, thread>
  %shared = shader.variable : !shader.pointer<!shader.array<!T, 2>, threadgroup>
  generic.return
}
generic.call @keep<!shader.pointer<f32, device>>() : () -> ()
