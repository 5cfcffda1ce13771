// flags: --flint-remove-checks
func.func @f(%length: i64, %other: i64, %c: i1) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %five = arith.constant 5 : i64
  flint.check %one below %five {goes}
  flint.check %five below %five {stays}
  scf.for %i = %zero to %length step %one : i64 {
    flint.check %i below %length {goes}
    flint.check %i below %other {stays}
    flint.check %i below %other {goes}
    %next = arith.addi %i, %one : i64
    flint.check %next below %length {stays}
    scf.for %j = %next to %five step %one : i64 {
      flint.check %j below %five {goes}
      flint.check %j below %one {stays}
    }
  }
  scf.for %i = %other to %length step %one : i64 {
    flint.check %i below %length {stays}
  }
  scf.if %c {
    flint.check %other below %length {stays}
  }
  flint.check %other below %length {stays}
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i64, %arg1: i64, %arg2: i1) {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c5_i64 = arith.constant 5 : i64
    flint.check %c5_i64 below %c5_i64 {stays}
    scf.for %arg3 = %c0_i64 to %arg0 step %c1_i64  : i64 {
      flint.check %arg3 below %arg1 {stays}
      %0 = arith.addi %arg3, %c1_i64 : i64
      flint.check %0 below %arg0 {stays}
      scf.for %arg4 = %0 to %c5_i64 step %c1_i64  : i64 {
        flint.check %arg4 below %c1_i64 {stays}
      }
    }
    scf.for %arg3 = %arg1 to %arg0 step %c1_i64  : i64 {
      flint.check %arg3 below %arg0 {stays}
    }
    scf.if %arg2 {
      flint.check %arg1 below %arg0 {stays}
    }
    flint.check %arg1 below %arg0 {stays}
    return
  }
}
