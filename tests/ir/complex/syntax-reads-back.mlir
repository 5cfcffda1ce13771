func.func @f(%z: complex<f32>, %x: f32, %n: i16) attributes {t.number = #complex.number<:f16 1.5, -2.0>} {
  %constant = complex.constant [1.0 : f32, -0.0 : f32] : complex<f32>
  %whole = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %made = complex.create %x, %x {t.note} : complex<f32>
  %bits = complex.bitcast %z : complex<f32> to i64
  %power = complex.powi %z, %n : complex<f32>, i16
  %fast = complex.powi %z, %n fastmath<nnan,nsz> : complex<f32>, i16
  %eq = complex.eq %z, %made : complex<f32>
  %neq = complex.neq %z, %made : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %abs = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  %add = complex.add %z, %made fastmath<fast> : complex<f32>
  %sub = complex.sub %z, %made fastmath<fast> : complex<f32>
  %mul = complex.mul %z, %made fastmath<fast> : complex<f32>
  %div = complex.div %z, %made fastmath<fast> : complex<f32>
  %pow = complex.pow %z, %made fastmath<fast> : complex<f32>
  %atan2 = complex.atan2 %z, %made fastmath<fast> : complex<f32>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: complex<f32>, %arg1: f32, %arg2: i16) attributes {t.number = #complex.number<:f16 1.500000e+00, -2.000000e+00> : complex<f16>} {
    %cst = complex.constant [1.000000e+00 : f32, -0.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [1 : i8, 2 : i8] : complex<i8>
    %0 = complex.create %arg1, %arg1 {t.note} : complex<f32>
    %1 = complex.bitcast %arg0 : complex<f32> to i64
    %2 = complex.powi %arg0, %arg2 : complex<f32>, i16
    %3 = complex.powi %arg0, %arg2 fastmath<nnan,nsz> : complex<f32>, i16
    %4 = complex.eq %arg0, %0 : complex<f32>
    %5 = complex.neq %arg0, %0 : complex<f32>
    %6 = complex.re %arg0 : complex<f32>
    %7 = complex.im %arg0 : complex<f32>
    %8 = complex.abs %arg0 : complex<f32>
    %9 = complex.angle %arg0 : complex<f32>
    %10 = complex.neg %arg0 : complex<f32>
    %11 = complex.conj %arg0 : complex<f32>
    %12 = complex.sign %arg0 : complex<f32>
    %13 = complex.sqrt %arg0 : complex<f32>
    %14 = complex.rsqrt %arg0 : complex<f32>
    %15 = complex.exp %arg0 : complex<f32>
    %16 = complex.expm1 %arg0 : complex<f32>
    %17 = complex.log %arg0 : complex<f32>
    %18 = complex.log1p %arg0 : complex<f32>
    %19 = complex.sin %arg0 : complex<f32>
    %20 = complex.cos %arg0 : complex<f32>
    %21 = complex.tan %arg0 : complex<f32>
    %22 = complex.tanh %arg0 : complex<f32>
    %23 = complex.add %arg0, %0 fastmath<fast> : complex<f32>
    %24 = complex.sub %arg0, %0 fastmath<fast> : complex<f32>
    %25 = complex.mul %arg0, %0 fastmath<fast> : complex<f32>
    %26 = complex.div %arg0, %0 fastmath<fast> : complex<f32>
    %27 = complex.pow %arg0, %0 fastmath<fast> : complex<f32>
    %28 = complex.atan2 %arg0, %0 fastmath<fast> : complex<f32>
    return
  }
}
