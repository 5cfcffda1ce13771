// flags: --canonicalize
!pair = !hw.struct<x: i8, y: i8>
hw.module @structs(in %a: i8, in %p: !pair, out member: i8, out same: !pair, out swapped: !pair) {
  %member = hw.struct_extract %made[y] : !pair
  %made = hw.struct_create(%x, %a) : !pair
  %x = hw.struct_extract %p[x] : !pair
  %y = hw.struct_extract %p[y] : !pair
  %same = hw.struct_create(%x, %y) : !pair
  %swapped = hw.struct_create(%y, %x) : !pair
  hw.output %member, %same, %swapped : i8, !pair, !pair
}
hw.module @arrays(in %a: i8, in %b: i8, in %c: i8, out last: i8, out beyond: i8) {
  %two = hw.constant 2 : i2
  %three = hw.constant 3 : i2
  %all = hw.array_create(%a, %b, %c) : !hw.array<3xi8>
  %last = hw.array_get %all[%two] : !hw.array<3xi8>, i2
  %beyond = hw.array_get %all[%three] : !hw.array<3xi8>, i2
  hw.output %last, %beyond : i8, i8
}
hw.module @table(out entry: i8) {
  %index = hw.constant 3 : i2
  %primes = hw.constant dense<[2, 3, 5, 7]> : !hw.array<4xi8>
  %entry = hw.array_get %primes[%index] : !hw.array<4xi8>, i2
  hw.output %entry : i8
}
hw.module @short_circuit(out x: i8) {
  %x = hw.struct_extract %loop[x] : !hw.struct<x: i8>
  %loop = hw.struct_create(%x) : !hw.struct<x: i8>
  hw.output %x : i8
}
// ----- output -----
module {
  hw.module @structs(in %a: i8, in %p: !hw.struct<x: i8, y: i8>, out member: i8, out same: !hw.struct<x: i8, y: i8>, out swapped: !hw.struct<x: i8, y: i8>) {
    %0 = hw.struct_extract %p[x] : !hw.struct<x: i8, y: i8>
    %1 = hw.struct_extract %p[y] : !hw.struct<x: i8, y: i8>
    %2 = hw.struct_create(%1, %0) : !hw.struct<x: i8, y: i8>
    hw.output %a, %p, %2 : i8, !hw.struct<x: i8, y: i8>, !hw.struct<x: i8, y: i8>
  }
  hw.module @arrays(in %a: i8, in %b: i8, in %c: i8, out last: i8, out beyond: i8) {
    %0 = hw.constant -1 : i2
    %1 = hw.array_create(%a, %b, %c) : !hw.array<3xi8>
    %2 = hw.array_get %1[%0] : !hw.array<3xi8>, i2
    hw.output %c, %2 : i8, i8
  }
  hw.module @table(out entry: i8) {
    %0 = hw.constant 7 : i8
    hw.output %0 : i8
  }
  hw.module @short_circuit(out x: i8) {
    %0 = hw.struct_extract %1[x] : !hw.struct<x: i8>
    %1 = hw.struct_create(%0) : !hw.struct<x: i8>
    hw.output %0 : i8
  }
}
