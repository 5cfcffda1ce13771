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
// ----- output -----
module {
  func.func private @"keep<f32>"() {
    %0 = shader.variable : !shader.pointer<f32, thread>
    %1 = shader.variable : !shader.pointer<!shader.array<f32, 2>, threadgroup>
    return
  }
  func.call @"keep<f32>"() : () -> ()
}

// -----
// ----- errors -----
<stdin>:14:13: error: threadgroup memory can hold only primitive types, which !shader.array<!shader.pointer<f32, device>, 2> is not
  %shared = shader.variable : !shader.pointer<!shader.array<!T, 2>, threadgroup>
            ^
<stdin>:17:1: note: in @keep<!shader.pointer<f32, device>>, which is called here
generic.call @keep<!shader.pointer<f32, device>>() : () -> ()
^
