// flags: --convert-math-to-llvm
func.func @tanh(%x: f64) -> f64 {
  %r = math.tanh %x : f64
  return %r : f64
}
// unlike MLIR (sound): there the compiled @tanh calls itself
// ----- output -----
module {
  llvm.func @tanhf64(f64) -> f64
  func.func @tanh(%arg0: f64) -> f64 {
    %0 = llvm.call @tanhf64(%arg0) : (f64) -> f64
    return %0 : f64
  }
}
