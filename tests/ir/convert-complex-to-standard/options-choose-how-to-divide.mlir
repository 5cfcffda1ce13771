// flags: --pass-pipeline='builtin.module(convert-complex-to-standard{complex-range=basic keep-library-functions})'
func.func @f(%z: complex<f16>, %w: complex<f16>) -> complex<f16> {
  %quotient = complex.div %z, %w : complex<f16>
  %root = complex.sqrt %quotient : complex<f16>
  return %root : complex<f16>
}
// unlike MLIR (own): keep-library-functions
// ----- output -----
module {
  func.func @f(%arg0: complex<f16>, %arg1: complex<f16>) -> complex<f16> {
    %0 = complex.re %arg0 : complex<f16>
    %1 = arith.extf %0 : f16 to f32
    %2 = complex.re %arg1 : complex<f16>
    %3 = arith.extf %2 : f16 to f32
    %4 = arith.mulf %1, %3 : f32
    %5 = complex.im %arg0 : complex<f16>
    %6 = arith.extf %5 : f16 to f32
    %7 = complex.im %arg1 : complex<f16>
    %8 = arith.extf %7 : f16 to f32
    %9 = arith.negf %8 : f32
    %10 = arith.mulf %6, %9 : f32
    %11 = arith.subf %4, %10 : f32
    %12 = arith.mulf %3, %3 : f32
    %13 = arith.mulf %8, %8 : f32
    %14 = arith.addf %12, %13 : f32
    %15 = arith.divf %11, %14 : f32
    %16 = arith.truncf %15 : f32 to f16
    %17 = arith.mulf %6, %3 : f32
    %18 = arith.mulf %1, %9 : f32
    %19 = arith.addf %17, %18 : f32
    %20 = arith.divf %19, %14 : f32
    %21 = arith.truncf %20 : f32 to f16
    %22 = complex.create %16, %21 : complex<f16>
    %23 = complex.sqrt %22 : complex<f16>
    return %23 : complex<f16>
  }
}
