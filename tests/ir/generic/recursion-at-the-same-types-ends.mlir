// flags: --instantiate
!A = !builtin.var<"A", any>
!B = !builtin.var<"B", any>
generic.func @swap<!A, !B>(%a: !A, %b: !B) {
  generic.call @swap(%b, %a) : (!B, !A) -> ()
  generic.return
}
func.func @main(%a: i1, %b: tuple<f32>) {
  generic.call @swap(%a, %b) : (i1, tuple<f32>) -> ()
  return
}
func.func private @"swap<i1, tuple<f32>>"(i32)
// ----- output -----
module {
  func.func private @"swap<i1, tuple<f32>>_0"(%arg0: i1, %arg1: tuple<f32>) {
    call @"swap<tuple<f32>, i1>"(%arg1, %arg0) : (tuple<f32>, i1) -> ()
    return
  }
  func.func private @"swap<tuple<f32>, i1>"(%arg0: tuple<f32>, %arg1: i1) {
    call @"swap<i1, tuple<f32>>_0"(%arg1, %arg0) : (i1, tuple<f32>) -> ()
    return
  }
  func.func @main(%arg0: i1, %arg1: tuple<f32>) {
    call @"swap<i1, tuple<f32>>_0"(%arg0, %arg1) : (i1, tuple<f32>) -> ()
    return
  }
  func.func private @"swap<i1, tuple<f32>>"(i32)
}
