// flags: --canonicalize
!v = vector<3xi32>
!mask = vector<3xi1>
func.func @f(%fixed: memref<8xi32>, %i: index, %v: !v, %mask: !mask) -> (!v, !v, !v, !v) {
  %m = memref.cast %fixed : memref<8xi32> to memref<?xi32>
  %all = arith.constant dense<true> : !mask
  %none = arith.constant dense<false> : !mask
  %adjacent = arith.constant dense<[0, 1, 2]> : !v
  %apart = arith.constant dense<[0, 1, 3]> : !v
  %0 = vector.maskedload %m[%i], %all, %v : memref<?xi32>, !mask, !v into !v
  %1 = vector.expandload %m[%i], %none, %v : memref<?xi32>, !mask, !v into !v
  %2 = vector.gather %m[%i][%adjacent], %mask, %v : memref<?xi32>, !v, !mask, !v into !v
  %3 = vector.gather %fixed[%i][%apart], %all, %v : memref<8xi32>, !v, !mask, !v into !v
  vector.compressstore %fixed[%i], %all, %v : memref<8xi32>, !mask, !v
  vector.maskedstore %m[%i], %none, %v : memref<?xi32>, !mask, !v
  vector.scatter %m[%i][%adjacent], %all, %v : memref<?xi32>, !v, !mask, !v
  return %0, %1, %2, %3 : !v, !v, !v, !v
}
// ----- output -----
module {
  func.func @f(%arg0: memref<8xi32>, %arg1: index, %arg2: vector<3xi32>, %arg3: vector<3xi1>) -> (vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>) {
    %cst = arith.constant dense<[0, 1, 3]> : vector<3xi32>
    %cst_0 = arith.constant dense<true> : vector<3xi1>
    %0 = vector.load %arg0[%arg1] : memref<8xi32>, vector<3xi32>
    %1 = vector.maskedload %arg0[%arg1], %arg3, %arg2 : memref<8xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    %2 = vector.gather %arg0[%arg1] [%cst], %cst_0, %arg2 : memref<8xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
    vector.store %arg2, %arg0[%arg1] : memref<8xi32>, vector<3xi32>
    vector.store %arg2, %arg0[%arg1] : memref<8xi32>, vector<3xi32>
    return %0, %arg2, %1, %2 : vector<3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>
  }
}
