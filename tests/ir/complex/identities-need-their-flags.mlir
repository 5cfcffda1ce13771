// flags: --canonicalize --check-semantics
!C = complex<f32>
func.func @exact(%z: !C) -> (!C, !C) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !C
  %minus_zero = complex.constant [-0.0 : f32, -0.0 : f32] : !C
  %0 = complex.sub %z, %zero : !C
  %1 = complex.add %z, %minus_zero : !C
  return %0, %1 : !C, !C
}
func.func @inexact(%z: !C, %w: !C) -> (!C, !C, !C) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !C
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !C
  %0 = complex.add %z, %zero : !C
  %1 = complex.mul %z, %one : !C
  %sum = complex.add %z, %w : !C
  %2 = complex.sub %sum, %w : !C
  return %0, %1, %2 : !C, !C, !C
}
// ----- output -----
module {
  func.func @exact(%arg0: complex<f32>) -> (complex<f32>, complex<f32>) {
    return %arg0, %arg0 : complex<f32>, complex<f32>
  }
  func.func @inexact(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
    %cst = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %0 = complex.add %arg0, %cst : complex<f32>
    %1 = complex.mul %arg0, %cst_0 : complex<f32>
    %2 = complex.add %arg0, %arg1 : complex<f32>
    %3 = complex.sub %2, %arg1 : complex<f32>
    return %0, %1, %3 : complex<f32>, complex<f32>, complex<f32>
  }
}
