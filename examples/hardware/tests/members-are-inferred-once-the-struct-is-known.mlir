// flags: --infer-types
!any = !builtin.unknown<any>
hw.module @late(in %a: !hw.struct<x: i8>) {
  %x = "hw.struct_extract"(%w) <{member = "x"}> : (!any) -> !any
  %w = "hw.wire"(%a) <{name = "w"}> : (!hw.struct<x: i8>) -> !any
}
// ----- output -----
module {
  hw.module @late(in %a: !hw.struct<x: i8>) {
    %0 = hw.struct_extract %w[x] : !hw.struct<x: i8>
    %w = hw.wire %a : !hw.struct<x: i8>
    hw.output
  }
}
