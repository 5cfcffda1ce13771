// flags: --lower-to-llvm=index-bitwidth=20
func.func @f() -> vector<3xindex> {
  %steps = vector.step : vector<3xindex>
  return %steps : vector<3xindex>
}
// ----- output -----
module {
  llvm.func @f() -> vector<3xi20> {
    %0 = llvm.mlir.constant(dense<[0, 1, 2]> : vector<3xi20>) : vector<3xi20>
    llvm.return %0 : vector<3xi20>
  }
}
