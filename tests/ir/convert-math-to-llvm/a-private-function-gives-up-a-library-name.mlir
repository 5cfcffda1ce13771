// flags: --convert-math-to-llvm
func.func private @sin(%x: f64) -> f64 {
  %r = math.sin %x : f64
  return %r : f64
}
func.func private @erff(%x: f32) -> f32 {
  %r = math.erf %x : f32
  return %r : f32
}
func.func @f(%x: f64, %y: f32) -> (f64, f32) {
  %a = call @sin(%x) : (f64) -> f64
  %b = call @erff(%y) : (f32) -> f32
  return %a, %b : f64, f32
}
// unlike MLIR (sound): there the compiled @sin calls itself
// ----- output -----
module {
  llvm.func @erff(f32) -> f32
  func.func private @local.sin(%arg0: f64) -> f64 {
    %0 = llvm.intr.sin(%arg0) : (f64) -> f64
    return %0 : f64
  }
  func.func private @local.erff(%arg0: f32) -> f32 {
    %0 = llvm.call @erff(%arg0) : (f32) -> f32
    return %0 : f32
  }
  func.func @f(%arg0: f64, %arg1: f32) -> (f64, f32) {
    %0 = call @local.sin(%arg0) : (f64) -> f64
    %1 = call @local.erff(%arg1) : (f32) -> f32
    return %0, %1 : f64, f32
  }
}
