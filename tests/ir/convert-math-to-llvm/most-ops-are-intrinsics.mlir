// flags: --convert-math-to-llvm
func.func @f(%x: vector<4xf32>, %n: i32) -> (vector<4xf32>, vector<4xi1>, i32) {
  %power = math.powf %x, %x fastmath<afn> : vector<4xf32>
  %root = math.rsqrt %power : vector<4xf32>
  %sum = math.fma %x, %power, %root : vector<4xf32>
  %finite = math.isfinite %sum : vector<4xf32>
  %zeros = math.ctlz %n : i32
  return %sum, %finite, %zeros : vector<4xf32>, vector<4xi1>, i32
}
// ----- output -----
module {
  func.func @f(%arg0: vector<4xf32>, %arg1: i32) -> (vector<4xf32>, vector<4xi1>, i32) {
    %0 = llvm.intr.pow(%arg0, %arg0) {fastmathFlags = #llvm.fastmath<afn>} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %1 = llvm.mlir.constant(dense<1.000000e+00> : vector<4xf32>) : vector<4xf32>
    %2 = llvm.intr.sqrt(%0) : (vector<4xf32>) -> vector<4xf32>
    %3 = llvm.fdiv %1, %2 : vector<4xf32>
    %4 = llvm.intr.fma(%arg0, %0, %3) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %5 = "llvm.intr.is.fpclass"(%4) <{bit = 504 : i32}> : (vector<4xf32>) -> vector<4xi1>
    %6 = "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}> : (i32) -> i32
    return %4, %5, %6 : vector<4xf32>, vector<4xi1>, i32
  }
}
