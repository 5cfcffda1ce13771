// flags: --instantiate
!F = !builtin.var<"F", float>
!N = !builtin.var<"N", number>
generic.func @tenth<!F>() -> !F {
  %0 = generic.literal 0.1 : !F
  generic.return %0 : !F
}
generic.func @seven<!N>() -> !N {
  %0 = generic.literal -7 : !N
  generic.return %0 : !N
}
func.func @main() {
  %0 = generic.call @tenth() : () -> f16
  %1 = generic.call @tenth() : () -> f128
  %2 = generic.call @seven() : () -> i200
  %3 = generic.call @seven() : () -> bf16
  %4 = generic.literal 0xFF : i8
  return
}
// ----- output -----
module {
  func.func private @"tenth<f16>"() -> f16 {
    %cst = arith.constant 9.997550e-02 : f16
    return %cst : f16
  }
  func.func private @"tenth<f128>"() -> f128 {
    %cst = arith.constant 1.000000e-01 : f128
    return %cst : f128
  }
  func.func private @"seven<i200>"() -> i200 {
    %c-7_i200 = arith.constant -7 : i200
    return %c-7_i200 : i200
  }
  func.func private @"seven<bf16>"() -> bf16 {
    %cst = arith.constant -7.000000e+00 : bf16
    return %cst : bf16
  }
  func.func @main() {
    %0 = call @"tenth<f16>"() : () -> f16
    %1 = call @"tenth<f128>"() : () -> f128
    %2 = call @"seven<i200>"() : () -> i200
    %3 = call @"seven<bf16>"() : () -> bf16
    %c-1_i8 = arith.constant -1 : i8
    return
  }
}
