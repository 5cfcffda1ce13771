func.func @f(%pointers: vector<2x!llvm.ptr>) -> vector<2xi64> {
  %0 = vector.bitcast %pointers : vector<2x!llvm.ptr> to vector<2xi64>
  return %0 : vector<2xi64>
}
// ----- output -----
module {
  func.func @f(%arg0: vector<2x!llvm.ptr>) -> vector<2xi64> {
    %0 = vector.bitcast %arg0 : vector<2x!llvm.ptr> to vector<2xi64>
    return %0 : vector<2xi64>
  }
}
