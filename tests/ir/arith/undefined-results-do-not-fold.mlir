// flags: --canonicalize
func.func @by_zero() -> (i8, i8, i8) {
  %a = arith.constant 7 : i8
  %zero = arith.constant 0 : i8
  %r0 = arith.divui %a, %zero : i8
  %r1 = arith.ceildivsi %a, %zero : i8
  %r2 = arith.remsi %a, %zero : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
func.func @overflow() -> (i8, i8) {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r0 = arith.divsi %a, %b : i8
  %r1 = arith.floordivsi %a, %b : i8
  return %r0, %r1 : i8, i8
}
func.func @one_bad_element() -> vector<2xi8> {
  %a = arith.constant dense<[1, 0]> : vector<2xi8>
  %r0 = arith.divui %a, %a : vector<2xi8>
  return %r0 : vector<2xi8>
}
func.func @no_nan_or_infinity() -> (f4E2M1FN, f4E2M1FN, f6E2M3FN) {
  %a = arith.constant 2.0 : f4E2M1FN
  %zero = arith.constant 0.0 : f4E2M1FN
  %nan = arith.constant 0x7FC00000 : f32
  %r0 = arith.divf %a, %zero : f4E2M1FN
  %r1 = arith.remf %a, %zero : f4E2M1FN
  %r2 = arith.truncf %nan : f32 to f6E2M3FN
  return %r0, %r1, %r2 : f4E2M1FN, f4E2M1FN, f6E2M3FN
}
// unlike MLIR (sound): MLIR makes zero of an infinity or NaN that the type cannot hold
// ----- output -----
module {
  func.func @by_zero() -> (i8, i8, i8) {
    %c7_i8 = arith.constant 7 : i8
    %c0_i8 = arith.constant 0 : i8
    %0 = arith.divui %c7_i8, %c0_i8 : i8
    %1 = arith.ceildivsi %c7_i8, %c0_i8 : i8
    %2 = arith.remsi %c7_i8, %c0_i8 : i8
    return %0, %1, %2 : i8, i8, i8
  }
  func.func @overflow() -> (i8, i8) {
    %c-128_i8 = arith.constant -128 : i8
    %c-1_i8 = arith.constant -1 : i8
    %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
    %1 = arith.floordivsi %c-128_i8, %c-1_i8 : i8
    return %0, %1 : i8, i8
  }
  func.func @one_bad_element() -> vector<2xi8> {
    %cst = arith.constant dense<[1, 0]> : vector<2xi8>
    %0 = arith.divui %cst, %cst : vector<2xi8>
    return %0 : vector<2xi8>
  }
  func.func @no_nan_or_infinity() -> (f4E2M1FN, f4E2M1FN, f6E2M3FN) {
    %cst = arith.constant 2.000000e+00 : f4E2M1FN
    %cst_0 = arith.constant 0.000000e+00 : f4E2M1FN
    %cst_1 = arith.constant 0x7FC00000 : f32
    %0 = arith.divf %cst, %cst_0 : f4E2M1FN
    %1 = arith.remf %cst, %cst_0 : f4E2M1FN
    %2 = arith.truncf %cst_1 : f32 to f6E2M3FN
    return %0, %1, %2 : f4E2M1FN, f4E2M1FN, f6E2M3FN
  }
}
