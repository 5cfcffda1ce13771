// flags: --canonicalize
!C = complex<f32>
func.func @f(%z: !C, %w: !C) -> (!C, !C, !C, !C, !C) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !C
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !C
  %0 = complex.add %z, %zero fastmath<nsz> : !C
  %1 = complex.mul %z, %one fastmath<nnan,nsz> : !C
  %sum = complex.add %z, %w fastmath<fast> : !C
  %2 = complex.sub %sum, %w fastmath<fast> : !C
  %difference = complex.sub %z, %w fastmath<fast> : !C
  %3 = complex.add %w, %difference fastmath<fast> : !C
  %log = complex.log %z fastmath<fast> : !C
  %4 = complex.exp %log fastmath<fast> : !C
  return %0, %1, %2, %3, %4 : !C, !C, !C, !C, !C
}
// ----- output -----
module {
  func.func @f(%arg0: complex<f32>, %arg1: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
    return %arg0, %arg0, %arg0, %arg0, %arg0 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
  }
}
