// flags: --canonicalize --check-semantics
func.func @f() -> vector<2xi8> {
  %large = arith.constant dense<300.0> : vector<2xf32>
  %none = arith.fptosi %large : vector<2xf32> to vector<2xi8>
  return %none : vector<2xi8>
}
// ----- output -----
module {
  func.func @f() -> vector<2xi8> {
    %0 = ub.poison : vector<2xi8>
    return %0 : vector<2xi8>
  }
}
