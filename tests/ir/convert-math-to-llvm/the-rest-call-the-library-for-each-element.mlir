// flags: --convert-math-to-llvm
func.func @f(%x: vector<2xf32>, %half: f16, %wide: f80) -> (vector<2xf32>, f16, f80) {
  %a = math.erf %x : vector<2xf32>
  %b = math.log1p %half : f16
  %c = math.cbrt %wide : f80
  return %a, %b, %c : vector<2xf32>, f16, f80
}
// unlike MLIR (sound): MLIR leaves erf and cbrt, and its log1p loses small numbers
// ----- output -----
module {
  llvm.func @cbrtl(f80) -> f80
  llvm.func @log1p(f64) -> f64
  llvm.func @erff(f32) -> f32
  func.func @f(%arg0: vector<2xf32>, %arg1: f16, %arg2: f80) -> (vector<2xf32>, f16, f80) {
    %0 = llvm.mlir.poison : vector<2xf32>
    %1 = llvm.mlir.constant(0 : i64) : i64
    %2 = llvm.extractelement %arg0[%1 : i64] : vector<2xf32>
    %3 = llvm.call @erff(%2) : (f32) -> f32
    %4 = llvm.insertelement %3, %0[%1 : i64] : vector<2xf32>
    %5 = llvm.mlir.constant(1 : i64) : i64
    %6 = llvm.extractelement %arg0[%5 : i64] : vector<2xf32>
    %7 = llvm.call @erff(%6) : (f32) -> f32
    %8 = llvm.insertelement %7, %4[%5 : i64] : vector<2xf32>
    %9 = llvm.fpext %arg1 : f16 to f64
    %10 = llvm.call @log1p(%9) : (f64) -> f64
    %11 = llvm.fptrunc %10 : f64 to f16
    %12 = llvm.call @cbrtl(%arg2) : (f80) -> f80
    return %8, %11, %12 : vector<2xf32>, f16, f80
  }
}
