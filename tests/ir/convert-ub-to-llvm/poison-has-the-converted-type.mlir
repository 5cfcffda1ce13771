// flags: --convert-ub-to-llvm=index-bitwidth=32
func.func @f() -> (vector<2x3xindex>, tensor<2xf32>) {
  %v = ub.poison : vector<2x3xindex>
  %t = ub.poison : tensor<2xf32>
  return %v, %t : vector<2x3xindex>, tensor<2xf32>
}
func.func @never() {
  ub.unreachable
}
// ----- output -----
module {
  func.func @f() -> (vector<2x3xindex>, tensor<2xf32>) {
    %0 = llvm.mlir.poison : !llvm.array<2 x vector<3xi32>>
    %1 = builtin.unrealized_conversion_cast %0 : !llvm.array<2 x vector<3xi32>> to vector<2x3xindex>
    %2 = ub.poison : tensor<2xf32>
    return %1, %2 : vector<2x3xindex>, tensor<2xf32>
  }
  func.func @never() {
    llvm.unreachable
  }
}
