func.func @f(%a: vector<2xi32>, %b: i32) {
  %0 = vector.outerproduct %a, %b {kind = #vector.kind<maxsi>} : vector<2xi32>, i32
  return
}
// unlike MLIR (sound): its custom form drops the kind
// ----- output -----
module {
  func.func @f(%arg0: vector<2xi32>, %arg1: i32) {
    %0 = vector.outerproduct %arg0, %arg1 {kind = #vector.kind<maxsi>} : vector<2xi32>, i32
    return
  }
}
