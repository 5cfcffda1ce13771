// flags: --int-range-optimizations
func.func @small(%x: i4) -> (i8, i8, i8, i8, i8, i8) {
  %limit = arith.constant 16 : i8
  %low = arith.constant 15 : i8
  %holes = arith.constant 13 : i8
  %wide = arith.extui %x : i4 to i8
  %r0 = arith.remsi %wide, %limit : i8
  %r1 = arith.remui %wide, %limit : i8
  %r2 = arith.andi %wide, %low : i8
  %r3 = arith.minsi %limit, %wide : i8
  %r4 = arith.remui %wide, %low : i8
  %r5 = arith.andi %wide, %holes : i8
  return %r0, %r1, %r2, %r3, %r4, %r5 : i8, i8, i8, i8, i8, i8
}
// unlike MLIR (stronger): masks and minima go too, not only remainders
// ----- output -----
module {
  func.func @small(%arg0: i4) -> (i8, i8, i8, i8, i8, i8) {
    %c15_i8 = arith.constant 15 : i8
    %c13_i8 = arith.constant 13 : i8
    %0 = arith.extui %arg0 : i4 to i8
    %1 = arith.remui %0, %c15_i8 : i8
    %2 = arith.andi %0, %c13_i8 : i8
    return %0, %0, %0, %0, %1, %2 : i8, i8, i8, i8, i8, i8
  }
}
