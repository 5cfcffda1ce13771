// flags: --canonicalize --cse
hw.module @counter(in %clock: i1, out value: i8) {
  %count = hw.reg %next clock %clock : i8
  %next = arith.addi %count, %one : i8
  %one = hw.constant 1 : i8
  hw.output %count : i8
}
// ----- output -----
module {
  hw.module @counter(in %clock: i1, out value: i8) {
    %0 = hw.constant 1 : i8
    %count = hw.reg %1 clock %clock : i8
    %1 = arith.addi %count, %0 : i8
    hw.output %count : i8
  }
}
