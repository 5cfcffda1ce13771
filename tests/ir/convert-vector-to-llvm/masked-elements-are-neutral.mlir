// flags: --convert-vector-to-llvm --cse
func.func @empty_sum_is_plus_zero(%v: vector<4xf32>, %mask: vector<4xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <add>, %v fastmath<nnan> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}
func.func @neutral_nan_is_no_poison(%v: vector<4xf32>, %mask: vector<4xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <minnumf>, %v fastmath<nnan> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}
// unlike MLIR (weaker): it has predicated intrinsics for these, where Mica selects the neutral element.
// ----- output -----
module {
  func.func @empty_sum_is_plus_zero(%arg0: vector<4xf32>, %arg1: vector<4xi1>) -> f32 {
    %0 = llvm.mlir.constant(dense<-0.000000e+00> : vector<4xf32>) : vector<4xf32>
    %1 = llvm.select %arg1, %arg0, %0 : vector<4xi1>, vector<4xf32>
    %2 = llvm.mlir.constant(-0.000000e+00 : f32) : f32
    %3 = "llvm.intr.vector.reduce.fadd"(%2, %1) <{fastmathFlags = #llvm.fastmath<nnan>}> : (f32, vector<4xf32>) -> f32
    %4 = "llvm.intr.vector.reduce.or"(%arg1) : (vector<4xi1>) -> i1
    %5 = llvm.mlir.zero : f32
    %6 = llvm.select %4, %3, %5 : i1, f32
    return %6 : f32
  }
  func.func @neutral_nan_is_no_poison(%arg0: vector<4xf32>, %arg1: vector<4xi1>) -> f32 {
    %0 = llvm.mlir.constant(dense<0x7FC00000> : vector<4xf32>) : vector<4xf32>
    %1 = llvm.select %arg1, %arg0, %0 : vector<4xi1>, vector<4xf32>
    %2 = llvm.intr.vector.reduce.fmin(%1) : (vector<4xf32>) -> f32
    return %2 : f32
  }
}
