// flags: --linalg-vectorize --linalg-vectorize="vector-sizes=4" --remarks-filter-missed=.* --cse
func.func @exact(%a: memref<3xi32>, %b: memref<3xi32>, %out: memref<3xi32>) {
  linalg.div ins(%a, %b : memref<3xi32>, memref<3xi32>) outs(%out : memref<3xi32>)
  return
}
func.func @unknown(%a: memref<?xi32>, %b: memref<?xi32>, %out: memref<?xi32>) {
  linalg.div ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
  return
}
// ----- output -----
module {
  func.func @exact(%arg0: memref<3xi32>, %arg1: memref<3xi32>, %arg2: memref<3xi32>) {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.transfer_read %arg0[%c0], %c0_i32 {in_bounds = [true]} : memref<3xi32>, vector<3xi32>
    %1 = vector.transfer_read %arg1[%c0], %c0_i32 {in_bounds = [true]} : memref<3xi32>, vector<3xi32>
    %2 = arith.divsi %0, %1 : vector<3xi32>
    vector.transfer_write %2, %arg2[%c0] {in_bounds = [true]} : vector<3xi32>, memref<3xi32>
    return
  }
  func.func @unknown(%arg0: memref<?xi32>, %arg1: memref<?xi32>, %arg2: memref<?xi32>) {
    linalg.div ins(%arg0, %arg1 : memref<?xi32>, memref<?xi32>) outs(%arg2 : memref<?xi32>)
    return
  }
}
// ----- errors -----
<stdin>:7:3: remark: [Missed] Category:linalg-vectorize | Function=unknown | 'linalg.div' is not vectorized, since one of its loops has no constant bound
  linalg.div ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
  ^
<stdin>:7:3: remark: [Missed] Category:linalg-vectorize | Function=unknown | 'linalg.div' is not vectorized, since loop 0 may be longer than 4
  linalg.div ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
  ^
