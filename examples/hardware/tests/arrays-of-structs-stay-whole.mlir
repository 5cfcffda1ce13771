// flags: --hw-flatten-structs --check-handles
!pair = !hw.struct<x: i8, y: i1>
hw.module @choose(in %a: !pair, in %b: !pair, in %which: i1, out chosen: !pair, out both: !hw.array<2x!pair>) {
  %chosen = hw.array_get %both[%which] : !hw.array<2x!pair>, i1
  %both = hw.array_create(%a, %b) : !hw.array<2x!pair>
  hw.output %chosen, %both : !pair, !hw.array<2x!pair>
}
// ----- output -----
module {
  hw.module @choose(in %a.x: i8, in %a.y: i1, in %b.x: i8, in %b.y: i1, in %which: i1, out chosen.x: i8, out chosen.y: i1, out both: !hw.array<2x!hw.struct<x: i8, y: i1>>) {
    %0 = hw.struct_create(%a.x, %a.y) : !hw.struct<x: i8, y: i1>
    %1 = hw.struct_create(%b.x, %b.y) : !hw.struct<x: i8, y: i1>
    %2 = hw.array_get %3[%which] : !hw.array<2x!hw.struct<x: i8, y: i1>>, i1
    %3 = hw.array_create(%0, %1) : !hw.array<2x!hw.struct<x: i8, y: i1>>
    %4 = hw.struct_extract %2[x] : !hw.struct<x: i8, y: i1>
    %5 = hw.struct_extract %2[y] : !hw.struct<x: i8, y: i1>
    hw.output %4, %5, %3 : i8, i1, !hw.array<2x!hw.struct<x: i8, y: i1>>
  }
}
