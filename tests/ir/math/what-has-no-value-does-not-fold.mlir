// flags: --canonicalize
func.func @zero_to_a_negative_power() -> i8 {
  %a = arith.constant 0 : i8
  %b = arith.constant -1 : i8
  %r0 = math.ipowi %a, %b : i8
  return %r0 : i8
}
func.func @no_nan_or_infinity() -> (f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN) {
  %zero = arith.constant 0.0 : f4E2M1FN
  %a = arith.constant -1.0 : f4E2M1FN
  %r0 = math.log %zero : f4E2M1FN
  %r1 = math.sqrt %a : f4E2M1FN
  %r2 = math.powf %zero, %a : f4E2M1FN
  %r3 = math.exp %zero : f4E2M1FN
  return %r0, %r1, %r2, %r3 : f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN
}
// unlike MLIR (stronger): a function that does have a value in a small format folds
// ----- output -----
module {
  func.func @zero_to_a_negative_power() -> i8 {
    %c0_i8 = arith.constant 0 : i8
    %c-1_i8 = arith.constant -1 : i8
    %0 = math.ipowi %c0_i8, %c-1_i8 : i8
    return %0 : i8
  }
  func.func @no_nan_or_infinity() -> (f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN) {
    %cst = arith.constant 1.000000e+00 : f4E2M1FN
    %cst_0 = arith.constant 0.000000e+00 : f4E2M1FN
    %cst_1 = arith.constant -1.000000e+00 : f4E2M1FN
    %0 = math.log %cst_0 : f4E2M1FN
    %1 = math.sqrt %cst_1 : f4E2M1FN
    %2 = math.powf %cst_0, %cst_1 : f4E2M1FN
    return %0, %1, %2, %cst : f4E2M1FN, f4E2M1FN, f4E2M1FN, f4E2M1FN
  }
}
