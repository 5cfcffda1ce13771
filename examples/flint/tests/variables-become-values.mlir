// flags: --flint-optimize
func.func @sum(%numbers: !flint.array<i64>) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sum = flint.var : !flint.variable<i64>
  flint.set %sum = %zero : !flint.variable<i64>
  %count = flint.length %numbers : !flint.array<i64>
  scf.for %i = %zero to %count step %one : i64 {
    %length = flint.length %numbers : !flint.array<i64>
    flint.check %i below %length
    %number = flint.load %numbers[%i] : !flint.array<i64>
    %before = flint.get %sum : !flint.variable<i64>
    %after = arith.addi %before, %number : i64
    flint.set %sum = %after : !flint.variable<i64>
  }
  %result = flint.get %sum : !flint.variable<i64>
  return %result : i64
}
// ----- output -----
module {
  func.func @sum(%arg0: !flint.array<i64>) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %0 = flint.length %arg0 : !flint.array<i64>
    %1 = scf.for %arg1 = %c0_i64 to %0 step %c1_i64 iter_args(%arg2 = %c0_i64) -> (i64)  : i64 {
      %2 = flint.load %arg0[%arg1] : !flint.array<i64>
      %3 = arith.addi %arg2, %2 : i64
      scf.yield %3 : i64
    }
    return %1 : i64
  }
}
