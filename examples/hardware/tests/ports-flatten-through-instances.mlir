// flags: --hw-flatten-structs --check-handles
!point = !hw.struct<x: i8, "y z": i1>
!nest = !hw.struct<at: !point, none: !hw.struct<>, tag: i4>
hw.module @top(in %n: !nest, out result: !point) {
  %second = hw.instance "second" @pick(n: %again: !nest, none: %none: !hw.struct<>) -> (p: !point)
  %again = hw.struct_create(%first, %none, %tag) : !nest
  %first = hw.instance "first" @pick(n: %n: !nest, none: %none: !hw.struct<>) -> (p: !point)
  %none = hw.struct_create() : !hw.struct<>
  %tag = hw.constant 3 : i4
  hw.output %second : !point
}
hw.module @pick(in %n: !nest, in %none: !hw.struct<>, out p: !point) {
  %p = hw.struct_extract %n[at] : !nest
  hw.output %p : !point
}
// ----- output -----
module {
  hw.module @top(in %n.at.x: i8, in %n.at.y_z "n.at.y z": i1, in %n.tag: i4, out result.x: i8, out "result.y z": i1) {
    %0 = hw.constant 3 : i4
    %second.p.x, %second.p.y_z = hw.instance "second" @pick(n.at.x: %first.p.x: i8, "n.at.y z": %first.p.y_z: i1, n.tag: %0: i4) -> (p.x: i8, "p.y z": i1)
    %first.p.x, %first.p.y_z = hw.instance "first" @pick(n.at.x: %n.at.x: i8, "n.at.y z": %n.at.y_z: i1, n.tag: %n.tag: i4) -> (p.x: i8, "p.y z": i1)
    hw.output %second.p.x, %second.p.y_z : i8, i1
  }
  hw.module @pick(in %n.at.x: i8, in %n.at.y_z "n.at.y z": i1, in %n.tag: i4, out p.x: i8, out "p.y z": i1) {
    hw.output %n.at.x, %n.at.y_z : i8, i1
  }
}
