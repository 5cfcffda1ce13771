// flags: --verify-roundtrip
hw.module @adder(in %a: i8, in %b: !hw.struct<x: i8, "y z": i1>, out sum: i8) {
  %x = hw.struct_extract %b[x] : !hw.struct<x: i8, "y z": i1>
  %s = arith.addi %a, %x : i8
  hw.output %s : i8
}
hw.module @top(in %p: i8, in %odd "not a word": i1, out "the sum": i8) attributes {t.top} {
  %b = hw.struct_create(%p, %odd) : !hw.struct<x: i8, "y z": i1>
  %0 = hw.instance "x" @adder(a: %p: i8, b: %b: !hw.struct<x: i8, "y z": i1>) -> (sum: i8)
  %probe = hw.wire %0 : i8
  %again = hw.wire "probe" %probe : i8
  %rom = hw.constant dense<[1, 2, 3, 4]> : !hw.array<4xi8>
  hw.instance "idle" @nothing() -> ()
  hw.output %again : i8
}
hw.module @nothing() {}
// ----- output -----
module {
  hw.module @adder(in %a: i8, in %b: !hw.struct<x: i8, "y z": i1>, out sum: i8) {
    %0 = hw.struct_extract %b[x] : !hw.struct<x: i8, "y z": i1>
    %1 = arith.addi %a, %0 : i8
    hw.output %1 : i8
  }
  hw.module @top(in %p: i8, in %not_a_word "not a word": i1, out "the sum": i8) attributes {t.top} {
    %0 = hw.struct_create(%p, %not_a_word) : !hw.struct<x: i8, "y z": i1>
    %x.sum = hw.instance "x" @adder(a: %p: i8, b: %0: !hw.struct<x: i8, "y z": i1>) -> (sum: i8)
    %probe = hw.wire %x.sum : i8
    %probe_0 = hw.wire "probe" %probe : i8
    %1 = hw.constant dense<[1, 2, 3, 4]> : !hw.array<4xi8>
    hw.instance "idle" @nothing() -> ()
    hw.output %probe_0 : i8
  }
  hw.module @nothing() {
    hw.output
  }
}
