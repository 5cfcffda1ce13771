// command: run
!C = complex<f32>
func.func @main() -> (!C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C,
                      f32, f32, i1, i1, i64) {
  %z = complex.constant [3.0 : f32, -4.0 : f32] : !C
  %w = complex.constant [0.5 : f32, 1.0 : f32] : !C
  %two = arith.constant 2 : i8
  %unknown = ub.poison : f32
  %neg = complex.neg %z : !C
  %conj = complex.conj %z : !C
  %sign = complex.sign %z : !C
  %sqrt = complex.sqrt %z : !C
  %rsqrt = complex.rsqrt %z : !C
  %exp = complex.exp %z : !C
  %expm1 = complex.expm1 %z : !C
  %log = complex.log %z : !C
  %log1p = complex.log1p %z : !C
  %sin = complex.sin %z : !C
  %cos = complex.cos %z : !C
  %tan = complex.tan %z : !C
  %tanh = complex.tanh %z : !C
  %abs = complex.abs %z : !C
  %angle = complex.angle %z : !C
  %add = complex.add %z, %w : !C
  %sub = complex.sub %z, %w : !C
  %mul = complex.mul %z, %w : !C
  %div = complex.div %z, %w : !C
  %pow = complex.pow %z, %w : !C
  %atan2 = complex.atan2 %z, %w : !C
  %eq = complex.eq %z, %w : !C
  %neq = complex.neq %z, %w : !C
  %powi = complex.powi %z, %two : !C, i8
  %bits = complex.bitcast %w : !C to i64
  %back = complex.bitcast %bits : i64 to !C
  %poison = complex.create %unknown, %abs : !C
  %chosen = arith.select %neq, %z, %w : !C
  return %neg, %conj, %sign, %sqrt, %rsqrt, %exp, %expm1, %log, %log1p, %sin, %cos, %tan, %tanh,
      %add, %sub, %mul, %div, %pow, %atan2, %powi, %back, %poison, %chosen, %abs, %angle, %eq, %neq, %bits
      : !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, !C, f32, f32, i1, i1, i64
}
// ----- output -----
[-3.000000e+00, 4.000000e+00]
[3.000000e+00, 4.000000e+00]
[6.000000e-01, -8.000000e-01]
[2.000000e+00, -1.000000e+00]
[4.000000e-01, 2.000000e-01]
[-13.1287832, 15.2007847]
[-14.1287832, 15.2007847]
[1.60943794, -0.927295207]
[1.73286796, -0.785398185]
[3.85373807, 27.0168133]
[-27.0349464, 3.85115337]
[-1.87346202E-4, -0.999355971]
[1.00070953, -0.0049082581]
[3.500000e+00, -3.000000e+00]
[2.500000e+00, -5.000000e+00]
[5.500000e+00, 1.000000e+00]
[-2.000000e+00, -4.000000e+00]
[2.33047915, 5.14920092]
[1.67454445, -0.200586617]
[-7.000000e+00, -2.400000e+01]
[5.000000e-01, 1.000000e+00]
poison
[3.000000e+00, -4.000000e+00]
5.000000e+00
-0.927295207
0
1
4575657222465388544
