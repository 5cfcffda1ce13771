// flags: --canonicalize
func.func @parts(%z: complex<f32>, %x: f32, %y: f32) -> (complex<f32>, f32, f32, f32, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %same = complex.create %re, %im : complex<f32>
  %made = complex.create %x, %y : complex<f32>
  %second = complex.im %made : complex<f32>
  %negated = complex.neg %made : complex<f32>
  %minus_x = complex.re %negated : complex<f32>
  %constant = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %two = complex.im %constant : complex<f32>
  %once = complex.conj %z : complex<f32>
  %twice = complex.conj %once : complex<f32>
  return %same, %second, %minus_x, %two, %twice : complex<f32>, f32, f32, f32, complex<f32>
}
func.func @casts(%x: i64) -> (i64, f64) {
  %z = complex.bitcast %x : i64 to complex<f32>
  %back = complex.bitcast %z : complex<f32> to i64
  %float = complex.bitcast %z : complex<f32> to f64
  return %back, %float : i64, f64
}
// ----- output -----
module {
  func.func @parts(%arg0: complex<f32>, %arg1: f32, %arg2: f32) -> (complex<f32>, f32, f32, f32, complex<f32>) {
    %cst = arith.constant 2.000000e+00 : f32
    %0 = arith.negf %arg1 : f32
    return %arg0, %arg2, %0, %cst, %arg0 : complex<f32>, f32, f32, f32, complex<f32>
  }
  func.func @casts(%arg0: i64) -> (i64, f64) {
    %0 = arith.bitcast %arg0 : i64 to f64
    return %arg0, %0 : i64, f64
  }
}
