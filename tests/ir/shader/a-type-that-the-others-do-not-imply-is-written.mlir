// flags: --verify-roundtrip
!row = !shader.array<tensor<2xi4>, 2>
!pair = !generic.struct<Pair {first: tensor<2xi4>}>
func.func @f(%any: tensor<*xi4>, %row: !row, %one: !shader.pointer<tensor<2xi4>, thread>,
             %rows: !shader.pointer<!row, thread>, %pair: !shader.pointer<!pair, thread>, %i: i32) {
  %0 = "shader.insert"(%any, %row) <{index = 1 : i32}> : (tensor<*xi4>, !row) -> !row
  %1 = "shader.extract"(%row) <{index = 1 : i32}> : (!row) -> tensor<?xi4>
  %2 = "shader.load"(%one) : (!shader.pointer<tensor<2xi4>, thread>) -> tensor<?xi4>
  "shader.store"(%any, %one) : (tensor<*xi4>, !shader.pointer<tensor<2xi4>, thread>) -> ()
  %3 = "shader.element"(%rows, %i) : (!shader.pointer<!row, thread>, i32) -> !shader.pointer<tensor<?xi4>, thread>
  %4 = "shader.member"(%pair) <{field = "first"}> : (!shader.pointer<!pair, thread>) -> !shader.pointer<tensor<?xi4>, thread>
  %5 = "shader.reference"(%rows) : (!shader.pointer<!row, thread>) -> !shader.array_ref<tensor<?xi4>, thread>
  %6 = shader.load %one : !shader.pointer<tensor<2xi4>, thread>
  return
}
// ----- output -----
!Pair = !generic.struct<Pair {first: tensor<2xi4>}>
module {
  func.func @f(%arg0: tensor<*xi4>, %arg1: !shader.array<tensor<2xi4>, 2>, %arg2: !shader.pointer<tensor<2xi4>, thread>, %arg3: !shader.pointer<!shader.array<tensor<2xi4>, 2>, thread>, %arg4: !shader.pointer<!Pair, thread>, %arg5: i32) {
    %0 = shader.insert %arg0, %arg1[1] : !shader.array<tensor<2xi4>, 2> as tensor<*xi4>
    %1 = shader.extract %arg1[1] : !shader.array<tensor<2xi4>, 2> as tensor<?xi4>
    %2 = shader.load %arg2 : !shader.pointer<tensor<2xi4>, thread> as tensor<?xi4>
    shader.store %arg0, %arg2 : !shader.pointer<tensor<2xi4>, thread> as tensor<*xi4>
    %3 = shader.element %arg3[%arg5] : !shader.pointer<!shader.array<tensor<2xi4>, 2>, thread> as !shader.pointer<tensor<?xi4>, thread>
    %4 = shader.member %arg4["first"] : !shader.pointer<!Pair, thread> as !shader.pointer<tensor<?xi4>, thread>
    %5 = shader.reference %arg3 : !shader.pointer<!shader.array<tensor<2xi4>, 2>, thread> as !shader.array_ref<tensor<?xi4>, thread>
    %6 = shader.load %arg2 : !shader.pointer<tensor<2xi4>, thread>
    return
  }
}
