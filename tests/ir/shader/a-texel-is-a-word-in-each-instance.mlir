// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", number>
generic.func private @hold<!T>() {
  %texture = ub.poison : !shader.texture<!T, d2>
  generic.return
}
generic.call @hold<f32>() : () -> ()
// -----
!T = !builtin.var<"T", number>
generic.func private @hold<!T>() {
  %texture = ub.poison : !shader.texture<!T, d2>
  generic.return
}
generic.call @hold<f64>() : () -> ()
// ----- output -----
module {
  func.func private @"hold<f32>"() {
    %0 = ub.poison : !shader.texture<f32, d2>
    return
  }
  func.call @"hold<f32>"() : () -> ()
}

// -----
// ----- errors -----
<stdin>:12:14: error: a texture is read as f32 or i32, not f64
  %texture = ub.poison : !shader.texture<!T, d2>
             ^
<stdin>:15:1: note: in @hold<f64>, which is called here
generic.call @hold<f64>() : () -> ()
^
