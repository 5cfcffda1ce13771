// command: run
!C = complex<f64>
func.func @main() -> (!C, !C, !C, !C, !C, !C) {
  %zero = complex.constant [-0.0, 0.0] : !C
  %ten = complex.constant [10.0, 0.0] : !C
  %three = complex.constant [3.0, 0.0] : !C
  %infinity = complex.constant [0x7FF0000000000000 : f64, 0.0] : !C
  %shrinking = complex.constant [1.0, 1.0] : !C
  %growing = complex.constant [-1.0, 0.0] : !C
  %0 = complex.pow %zero, %zero : !C
  %1 = complex.pow %zero, %shrinking : !C
  %2 = complex.pow %zero, %growing : !C
  %3 = complex.pow %ten, %three : !C
  %4 = complex.pow %infinity, %three : !C
  %5 = complex.rsqrt %zero : !C
  return %0, %1, %2, %3, %4, %5 : !C, !C, !C, !C, !C, !C
}
// ----- output -----
[1.000000e+00, 0.000000e+00]
[0.000000e+00, 0.000000e+00]
[0x7FF8000000000000, 0x7FF8000000000000]
[1.000000e+03, 0.000000e+00]
[0x7FF0000000000000, 0.000000e+00]
[0x7FF0000000000000, 0x7FF8000000000000]
