// flags: --hw-flatten-structs --check-handles
!pair = !hw.struct<x: i8, y: i8>
hw.module @fibonacci(in %clock: i1, out now: !pair, out held: !pair) {
  %state = hw.reg %next clock %clock : !pair
  %next = hw.wire %made : !pair
  %made = hw.struct_create(%y, %sum) : !pair
  %sum = arith.addi %x, %y : i8
  %x = hw.struct_extract %state[x] : !pair
  %y = hw.struct_extract %state[y] : !pair
  %held = hw.reg %held clock %clock : !pair
  %empty = hw.reg %empty clock %clock : !hw.struct<>
  hw.output %state, %held : !pair, !pair
}
// ----- output -----
module {
  hw.module @fibonacci(in %clock: i1, out now.x: i8, out now.y: i8, out held.x: i8, out held.y: i8) {
    %state.x = hw.reg %next.x clock %clock : i8
    %state.y = hw.reg %next.y clock %clock : i8
    %next.x = hw.wire %state.y : i8
    %next.y = hw.wire %0 : i8
    %0 = arith.addi %state.x, %state.y : i8
    %held.x = hw.reg %held.x clock %clock : i8
    %held.y = hw.reg %held.y clock %clock : i8
    hw.output %state.x, %state.y, %held.x, %held.y : i8, i8, i8, i8
  }
}
