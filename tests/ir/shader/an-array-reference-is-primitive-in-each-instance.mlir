// flags: --split-input-file --instantiate
// status: 1
!T = !builtin.var<"T", any>
generic.func private @inner<!T>(%items: !shader.array_ref<!T, device>) {
  generic.return
}
generic.func private @outer<!T>() {
  %items = ub.poison : !shader.array_ref<!T, device>
  generic.call @inner(%items) : (!shader.array_ref<!T, device>) -> ()
  generic.return
}
generic.call @outer<!generic.struct<S {a: !shader.matrix<f32, 2, 2>, b: !shader.enum<"E", ["e"]>}>>() : () -> ()
// -----
!T = !builtin.var<"T", any>
generic.func private @inner<!T>(%items: !shader.array_ref<!T, device>) {
  generic.return
}
generic.func private @outer<!T>() {
  %items = ub.poison : !shader.array_ref<!T, device>
  generic.call @inner(%items) : (!shader.array_ref<!T, device>) -> ()
  generic.return
}
generic.call @outer<!generic.struct<S {a: !shader.sampler}>>() : () -> ()
