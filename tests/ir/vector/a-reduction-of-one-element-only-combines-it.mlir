// flags: --canonicalize
func.func @f(%one: vector<1xf32>, %some: vector<[1]xf32>, %s: f32) -> (f32, f32, f32) {
  %0 = vector.reduction <mul>, %one : vector<1xf32> into f32
  %1 = vector.reduction <add>, %one, %s fastmath<nnan> : vector<1xf32> into f32
  %2 = vector.reduction <add>, %some : vector<[1]xf32> into f32
  return %0, %1, %2 : f32, f32, f32
}
func.func @no_dimensions(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.multi_reduction <maxui>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}
// unlike MLIR (sound): MLIR takes `[1]` for one element, and drops the accumulator if no dimension is reduced
// ----- output -----
module {
  func.func @f(%arg0: vector<1xf32>, %arg1: vector<[1]xf32>, %arg2: f32) -> (f32, f32, f32) {
    %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
    %1 = vector.extract %arg0[0] : f32 from vector<1xf32>
    %2 = arith.addf %arg2, %1 fastmath<nnan> : f32
    %3 = vector.reduction <add>, %arg1 : vector<[1]xf32> into f32
    return %0, %2, %3 : f32, f32, f32
  }
  func.func @no_dimensions(%arg0: vector<2xi8>, %arg1: vector<2xi8>) -> vector<2xi8> {
    %0 = arith.maxui %arg1, %arg0 : vector<2xi8>
    return %0 : vector<2xi8>
  }
}
