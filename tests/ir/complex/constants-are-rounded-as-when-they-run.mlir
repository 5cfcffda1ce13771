// flags: --canonicalize
func.func @f() -> (complex<f32>, complex<f32>, complex<f32>, i1) {
  %z = complex.constant [3.0 : f32, -0.0 : f32] : complex<f32>
  %far = complex.constant [1.0e30 : f32, 0.0 : f32] : complex<f32>
  %there = complex.add %z, %far : complex<f32>
  %back = complex.sub %there, %far : complex<f32>
  %mirrored = complex.conj %z : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %same = complex.eq %z, %mirrored : complex<f32>
  return %back, %mirrored, %square, %same : complex<f32>, complex<f32>, complex<f32>, i1
}
// unlike MLIR (sound): It takes the sum and the difference to cancel, and folds none of the rest.
// ----- output -----
module {
  func.func @f() -> (complex<f32>, complex<f32>, complex<f32>, i1) {
    %cst = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [3.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
    %cst_1 = complex.constant [9.000000e+00 : f32, -0.000000e+00 : f32] : complex<f32>
    %true = arith.constant true
    return %cst, %cst_0, %cst_1, %true : complex<f32>, complex<f32>, complex<f32>, i1
  }
}
