// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", integer.signless>
generic.func private @bump<!T>() {
  %counter = shader.variable : !shader.pointer<!T, threadgroup>
  %one = generic.literal 1 : !T
  %old = shader.atomic add %counter, %one : !shader.pointer<!T, threadgroup>
  generic.return
}
generic.call @bump<i32>() : () -> ()
// -----
!T = !builtin.var<"T", integer.signless>
generic.func private @bump<!T>() {
  %counter = shader.variable : !shader.pointer<!T, threadgroup>
  %one = generic.literal 1 : !T
  %old = shader.atomic add %counter, %one : !shader.pointer<!T, threadgroup>
  generic.return
}
generic.call @bump<i8>() : () -> ()
