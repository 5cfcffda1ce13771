// flags: --canonicalize
// unlike MLIR (failure): it makes a plain load from a buffer with gaps, which is invalid
!v = vector<3xi32>
!gaps = memref<8xi32, strided<[2]>>
func.func @f(%m: memref<8xi32>, %gaps: !gaps, %i: index, %v: !v) -> (!v, !v, !v) {
  %all = arith.constant dense<true> : vector<3xi1>
  %adjacent = arith.constant dense<[0, 1, 2]> : !v
  %0 = vector.maskedload %m[%i], %all, %v {alignment = 64} : memref<8xi32>, vector<3xi1>, !v into !v
  %1 = vector.maskedload %gaps[%i], %all, %v : !gaps, vector<3xi1>, !v into !v
  %2 = vector.gather %gaps[%i][%adjacent], %all, %v : !gaps, !v, vector<3xi1>, !v into !v
  return %0, %1, %2 : !v, !v, !v
}
// ----- output -----
module {
  func.func @f(%arg0: memref<8xi32>, %arg1: memref<8xi32, strided<[2]>>, %arg2: index, %arg3: vector<3xi32>) -> (vector<3xi32>, vector<3xi32>, vector<3xi32>) {
    %cst = arith.constant dense<true> : vector<3xi1>
    %cst_0 = arith.constant dense<[0, 1, 2]> : vector<3xi32>
    %0 = vector.load %arg0[%arg2] {alignment = 64 : i64} : memref<8xi32>, vector<3xi32>
    %1 = vector.maskedload %arg1[%arg2], %cst, %arg3 : memref<8xi32, strided<[2]>>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    %2 = vector.gather %arg1[%arg2] [%cst_0], %cst, %arg3 : memref<8xi32, strided<[2]>>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    return %0, %1, %2 : vector<3xi32>, vector<3xi32>, vector<3xi32>
  }
}
