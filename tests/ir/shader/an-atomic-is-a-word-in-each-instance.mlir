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
// ----- output -----
module {
  func.func private @"bump<i32>"() {
    %0 = shader.variable : !shader.pointer<i32, threadgroup>
    %c1_i32 = arith.constant 1 : i32
    %1 = shader.atomic add %0, %c1_i32 : !shader.pointer<i32, threadgroup>
    return
  }
  func.call @"bump<i32>"() : () -> ()
}

// -----
// ----- errors -----
<stdin>:16:10: error: 'shader.atomic' works on i32, not i8
  %old = shader.atomic add %counter, %one : !shader.pointer<!T, threadgroup>
         ^
<stdin>:19:1: note: in @bump<i8>, which is called here
generic.call @bump<i8>() : () -> ()
^
