// flags: --canonicalize
func.func @powers() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 4.0 : f32
  %b = arith.constant 0.5 : f32
  %n = arith.constant -2 : i8
  %r0 = math.sqrt %a : f32
  %r1 = math.rsqrt %a : f32
  %r2 = math.cbrt %a : f32
  %r3 = math.exp %b : f32
  %r4 = math.exp2 %a : f32
  %r5 = math.expm1 %b : f32
  %r6 = math.log %a : f32
  %r7 = math.log2 %a : f32
  %r8 = math.log10 %a : f32
  %r9 = math.log1p %a : f32
  %r10 = math.powf %a, %b : f32
  %r11 = math.fpowi %a, %n : f32, i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @angles() -> (f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16) {
  %a = arith.constant 0.5 : f16
  %b = arith.constant 2.0 : f16
  %r0 = math.sin %a : f16
  %r1 = math.cos %a : f16
  %r2 = math.tan %a : f16
  %r3 = math.asin %a : f16
  %r4 = math.acos %a : f16
  %r5 = math.atan %a : f16
  %r6 = math.atan2 %b, %a : f16
  %r7 = math.sinh %a : f16
  %r8 = math.cosh %a : f16
  %r9 = math.tanh %a : f16
  %r10 = math.asinh %a : f16
  %r11 = math.acosh %b : f16
  %r12 = math.atanh %a : f16
  %r13 = math.erf %a : f16
  %r14 = math.erfc %a : f16
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14 : f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16
}
func.func @both() -> (f32, f32) {
  %a = arith.constant 0.0 : f32
  %s, %c = math.sincos %a : f32
  return %s, %c : f32, f32
}
func.func @exact() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant -2.5 : f32
  %b = arith.constant 1.0 : f32
  %c = arith.constant 3.0 : f32
  %r0 = math.ceil %a : f32
  %r1 = math.floor %a : f32
  %r2 = math.trunc %a : f32
  %r3 = math.round %a : f32
  %r4 = math.roundeven %a : f32
  %r5 = math.absf %a : f32
  %r6 = math.copysign %c, %a : f32
  %r7 = math.fma %a, %c, %b : f32
  %r8 = math.clampf %a to [%b, %c] : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : f32, f32, f32, f32, f32, f32, f32, f32, f32
}
func.func @classes() -> (i1, i1, i1, i1) {
  %tiny = arith.constant 0x00000001 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %r0 = math.isnormal %tiny : f32
  %r1 = math.isfinite %tiny : f32
  %r2 = math.isnan %nan : f32
  %r3 = math.isinf %nan : f32
  return %r0, %r1, %r2, %r3 : i1, i1, i1, i1
}
func.func @integers() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -12 : i8
  %b = arith.constant 3 : i8
  %r0 = math.absi %a : i8
  %r1 = math.absi %b : i8
  %r2 = math.ctlz %b : i8
  %r3 = math.cttz %a : i8
  %r4 = math.ctpop %a : i8
  %r5 = math.ipowi %b, %b : i8
  %r6 = math.ipowi %b, %a : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : i8, i8, i8, i8, i8, i8, i8
}
// unlike MLIR (stronger): more functions fold, in more formats
// ----- output -----
module {
  func.func @powers() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
    %cst = arith.constant 2.000000e+00 : f32
    %cst_0 = arith.constant 5.000000e-01 : f32
    %cst_1 = arith.constant 1.58740103 : f32
    %cst_2 = arith.constant 1.64872122 : f32
    %cst_3 = arith.constant 1.600000e+01 : f32
    %cst_4 = arith.constant 0.648721277 : f32
    %cst_5 = arith.constant 1.38629436 : f32
    %cst_6 = arith.constant 6.020600e-01 : f32
    %cst_7 = arith.constant 1.60943794 : f32
    %cst_8 = arith.constant 6.250000e-02 : f32
    return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4, %cst_5, %cst, %cst_6, %cst_7, %cst, %cst_8 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
  }
  func.func @angles() -> (f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16) {
    %cst = arith.constant 4.794920e-01 : f16
    %cst_0 = arith.constant 8.774410e-01 : f16
    %cst_1 = arith.constant 5.463870e-01 : f16
    %cst_2 = arith.constant 5.234380e-01 : f16
    %cst_3 = arith.constant 1.046880e+00 : f16
    %cst_4 = arith.constant 4.636230e-01 : f16
    %cst_5 = arith.constant 1.326170e+00 : f16
    %cst_6 = arith.constant 5.209960e-01 : f16
    %cst_7 = arith.constant 1.127930e+00 : f16
    %cst_8 = arith.constant 4.621580e-01 : f16
    %cst_9 = arith.constant 4.812010e-01 : f16
    %cst_10 = arith.constant 1.317380e+00 : f16
    %cst_11 = arith.constant 5.493160e-01 : f16
    %cst_12 = arith.constant 5.205080e-01 : f16
    return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4, %cst_5, %cst_6, %cst_7, %cst_8, %cst_9, %cst_10, %cst_11, %cst_12, %cst : f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16
  }
  func.func @both() -> (f32, f32) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    return %cst, %cst_0 : f32, f32
  }
  func.func @exact() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
    %cst = arith.constant -2.000000e+00 : f32
    %cst_0 = arith.constant -3.000000e+00 : f32
    %cst_1 = arith.constant 2.500000e+00 : f32
    %cst_2 = arith.constant -6.500000e+00 : f32
    %cst_3 = arith.constant 1.000000e+00 : f32
    return %cst, %cst_0, %cst, %cst_0, %cst, %cst_1, %cst_0, %cst_2, %cst_3 : f32, f32, f32, f32, f32, f32, f32, f32, f32
  }
  func.func @classes() -> (i1, i1, i1, i1) {
    %false = arith.constant false
    %true = arith.constant true
    return %false, %true, %true, %false : i1, i1, i1, i1
  }
  func.func @integers() -> (i8, i8, i8, i8, i8, i8, i8) {
    %c12_i8 = arith.constant 12 : i8
    %c3_i8 = arith.constant 3 : i8
    %c6_i8 = arith.constant 6 : i8
    %c2_i8 = arith.constant 2 : i8
    %c5_i8 = arith.constant 5 : i8
    %c27_i8 = arith.constant 27 : i8
    %c0_i8 = arith.constant 0 : i8
    return %c12_i8, %c3_i8, %c6_i8, %c2_i8, %c5_i8, %c27_i8, %c0_i8 : i8, i8, i8, i8, i8, i8, i8
  }
}
