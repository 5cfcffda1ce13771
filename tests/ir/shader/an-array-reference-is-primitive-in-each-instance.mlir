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
// ----- output -----
!S = !generic.struct<S {a: !shader.matrix<f32, 2, 2>, b: !shader.enum<"E", ["e"]>}>
module {
  func.func private @"inner<S>"(%arg0: !shader.array_ref<!S, device>) {
    return
  }
  func.func private @"outer<S>"() {
    %0 = ub.poison : !shader.array_ref<!S, device>
    call @"inner<S>"(%0) : (!shader.array_ref<!S, device>) -> ()
    return
  }
  func.call @"outer<S>"() : () -> ()
}

// -----
// ----- errors -----
<stdin>:19:12: error: device memory can hold only primitive types, which !generic.struct<S {a: !shader.sampler}> is not
  %items = ub.poison : !shader.array_ref<!T, device>
           ^
<stdin>:23:1: note: in @outer<S>, which is called here
generic.call @outer<!generic.struct<S {a: !shader.sampler}>>() : () -> ()
^
