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
