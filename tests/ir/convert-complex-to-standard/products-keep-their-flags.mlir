// flags: --convert-complex-to-standard
func.func @f(%z: complex<f16>, %w: complex<f16>) -> (complex<f16>, i1) {
  %product = complex.mul %z, %w fastmath<nnan, contract> : complex<f16>
  %same = complex.eq %z, %w : complex<f16>
  return %product, %same : complex<f16>, i1
}
// unlike MLIR (order): a part is read where it is first needed
// ----- output -----
module {
  func.func @f(%arg0: complex<f16>, %arg1: complex<f16>) -> (complex<f16>, i1) {
    %0 = complex.re %arg0 : complex<f16>
    %1 = complex.re %arg1 : complex<f16>
    %2 = arith.mulf %0, %1 fastmath<nnan,contract> : f16
    %3 = complex.im %arg0 : complex<f16>
    %4 = complex.im %arg1 : complex<f16>
    %5 = arith.mulf %3, %4 fastmath<nnan,contract> : f16
    %6 = arith.subf %2, %5 fastmath<nnan,contract> : f16
    %7 = arith.mulf %3, %1 fastmath<nnan,contract> : f16
    %8 = arith.mulf %0, %4 fastmath<nnan,contract> : f16
    %9 = arith.addf %7, %8 fastmath<nnan,contract> : f16
    %10 = complex.create %6, %9 : complex<f16>
    %11 = complex.re %arg0 : complex<f16>
    %12 = complex.re %arg1 : complex<f16>
    %13 = arith.cmpf oeq, %11, %12 : f16
    %14 = complex.im %arg0 : complex<f16>
    %15 = complex.im %arg1 : complex<f16>
    %16 = arith.cmpf oeq, %14, %15 : f16
    %17 = arith.andi %13, %16 : i1
    return %10, %17 : complex<f16>, i1
  }
}
