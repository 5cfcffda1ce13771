// flags: --convert-math-to-libm
func.func private @pow(f64, f64) -> f64
func.func @f(%x: f64, %v: vector<1x2xf16>, %t: tensor<2xf32>) -> (f64, vector<1x2xf16>, tensor<2xf32>) {
  %a = math.powf %x, %x : f64
  %b = math.erf %v : vector<1x2xf16>
  %c = math.erf %t : tensor<2xf32>
  return %a, %b, %c : f64, vector<1x2xf16>, tensor<2xf32>
}
// unlike MLIR (stronger): one op takes a vector apart, and an op on a tensor is no error
// ----- output -----
module {
  func.func private @erff(f32) -> f32 attributes {llvm.readnone}
  func.func private @pow(f64, f64) -> f64
  func.func @f(%arg0: f64, %arg1: vector<1x2xf16>, %arg2: tensor<2xf32>) -> (f64, vector<1x2xf16>, tensor<2xf32>) {
    %0 = call @pow(%arg0, %arg0) : (f64, f64) -> f64
    %1:2 = vector.to_elements %arg1 : vector<1x2xf16>
    %2 = arith.extf %1#0 : f16 to f32
    %3 = call @erff(%2) : (f32) -> f32
    %4 = arith.truncf %3 : f32 to f16
    %5 = arith.extf %1#1 : f16 to f32
    %6 = call @erff(%5) : (f32) -> f32
    %7 = arith.truncf %6 : f32 to f16
    %8 = vector.from_elements %4, %7 : vector<1x2xf16>
    %9 = math.erf %arg2 : tensor<2xf32>
    return %0, %8, %9 : f64, vector<1x2xf16>, tensor<2xf32>
  }
}
