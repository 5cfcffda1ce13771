// flags: --arith-expand=include-bf16
func.func @widen(%x: vector<2xbf16>) -> vector<2xf32> {
  %r0 = arith.extf %x : vector<2xbf16> to vector<2xf32>
  return %r0 : vector<2xf32>
}
func.func @other_roundings_stay(%x: f32, %d: f64) -> (bf16, bf16, f4E2M1FN) {
  %r0 = arith.truncf %x upward : f32 to bf16
  %r1 = arith.truncf %d : f64 to bf16
  %r2 = arith.truncf %x : f32 to f4E2M1FN
  return %r0, %r1, %r2 : bf16, bf16, f4E2M1FN
}
// unlike MLIR (failure): MLIR fails the pass at a truncation that it cannot expand, which here stays
// ----- output -----
module {
  func.func @widen(%arg0: vector<2xbf16>) -> vector<2xf32> {
    %0 = arith.bitcast %arg0 : vector<2xbf16> to vector<2xi16>
    %1 = arith.extui %0 : vector<2xi16> to vector<2xi32>
    %cst = arith.constant dense<16> : vector<2xi32>
    %2 = arith.shli %1, %cst : vector<2xi32>
    %3 = arith.bitcast %2 : vector<2xi32> to vector<2xf32>
    return %3 : vector<2xf32>
  }
  func.func @other_roundings_stay(%arg0: f32, %arg1: f64) -> (bf16, bf16, f4E2M1FN) {
    %0 = arith.truncf %arg0 upward : f32 to bf16
    %1 = arith.truncf %arg1 : f64 to bf16
    %2 = arith.truncf %arg0 : f32 to f4E2M1FN
    return %0, %1, %2 : bf16, bf16, f4E2M1FN
  }
}
