// flags: --canonicalize
func.func @constants() -> (f16, f16, f16, f16, f16, f16, f128, f4E2M1FN, i8, f32, f8E5M2) {
  %a = arith.constant 7.5 : f16
  %b = arith.constant 2.0 : f16
  %r0 = arith.addf %a, %b : f16
  %r1 = arith.subf %a, %b : f16
  %r2 = arith.mulf %a, %b : f16
  %r3 = arith.divf %a, %b : f16
  %r4 = arith.remf %a, %b : f16
  %r5 = arith.negf %a : f16
  %r6 = arith.extf %a : f16 to f128
  %r7 = arith.truncf %a downward : f16 to f4E2M1FN
  %r8 = arith.fptoui %a : f16 to i8
  %r9 = arith.scaling_extf %b, %a : f16, f16 to f32
  %r10 = arith.scaling_truncf %b, %a : f16, f16 to f8E5M2
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10 : f16, f16, f16, f16, f16, f16, f128, f4E2M1FN, i8, f32, f8E5M2
}
func.func @identities(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %negated = arith.negf %x : f32
  %r0 = arith.addf %x, %minus_zero : f32
  %r1 = arith.subf %x, %zero : f32
  %r2 = arith.mulf %one, %x : f32
  %r3 = arith.divf %x, %one : f32
  %r4 = arith.negf %negated : f32
  %r5 = arith.minimumf %x, %infinity : f32
  %r6 = arith.maxnumf %x, %nan : f32
  %r7 = arith.maximumf %x, %x : f32
  %r8 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @signs_cancel(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r0 = arith.mulf %a, %b fastmath<afn> : f32
  %r1 = arith.divf %a, %b : f32
  return %r0, %r1 : f32, f32
}
func.func @zeros_and_nans_hold_back(%x: f32) -> (f32, f32, f32, f32, i1) {
  %zero = arith.constant 0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %r0 = arith.addf %x, %zero : f32
  %r1 = arith.mulf %x, %zero fastmath<nnan> : f32
  %r2 = arith.subf %x, %x : f32
  %r3 = arith.minnumf %x, %infinity : f32
  %r4 = arith.cmpf oeq, %x, %x : f32
  return %r0, %r1, %r2, %r3, %r4 : f32, f32, f32, f32, i1
}
// unlike MLIR (stronger): more ops on constants fold, which also changes the constants' order
// ----- output -----
module {
  func.func @constants() -> (f16, f16, f16, f16, f16, f16, f128, f4E2M1FN, i8, f32, f8E5M2) {
    %cst = arith.constant 9.500000e+00 : f16
    %cst_0 = arith.constant 5.500000e+00 : f16
    %cst_1 = arith.constant 1.500000e+01 : f16
    %cst_2 = arith.constant 3.750000e+00 : f16
    %cst_3 = arith.constant 1.500000e+00 : f16
    %cst_4 = arith.constant -7.500000e+00 : f16
    %cst_5 = arith.constant 7.500000e+00 : f128
    %cst_6 = arith.constant 6.000000e+00 : f4E2M1FN
    %c7_i8 = arith.constant 7 : i8
    %cst_7 = arith.constant 8.000000e+00 : f32
    %cst_8 = arith.constant 5.000000e-01 : f8E5M2
    return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4, %cst_5, %cst_6, %c7_i8, %cst_7, %cst_8 : f16, f16, f16, f16, f16, f16, f128, f4E2M1FN, i8, f32, f8E5M2
  }
  func.func @identities(%arg0: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
    %cst = arith.constant 0.000000e+00 : f32
    return %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %arg0, %cst : f32, f32, f32, f32, f32, f32, f32, f32, f32
  }
  func.func @signs_cancel(%arg0: f32, %arg1: f32) -> (f32, f32) {
    %0 = arith.mulf %arg0, %arg1 fastmath<afn> : f32
    %1 = arith.divf %arg0, %arg1 : f32
    return %0, %1 : f32, f32
  }
  func.func @zeros_and_nans_hold_back(%arg0: f32) -> (f32, f32, f32, f32, i1) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0x7F800000 : f32
    %0 = arith.addf %arg0, %cst : f32
    %1 = arith.mulf %arg0, %cst fastmath<nnan> : f32
    %2 = arith.subf %arg0, %arg0 : f32
    %3 = arith.minnumf %arg0, %cst_0 : f32
    %4 = arith.cmpf oeq, %arg0, %arg0 : f32
    return %0, %1, %2, %3, %4 : f32, f32, f32, f32, i1
  }
}
