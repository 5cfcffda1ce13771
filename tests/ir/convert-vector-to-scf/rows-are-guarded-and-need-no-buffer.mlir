// flags: --convert-vector-to-scf --canonicalize --cse
func.func @copy(%from: memref<?x?xf32>, %to: memref<?x?xf32>, %i: index, %mask: vector<2x4xi1>, %pad: f32) {
  %tile = vector.transfer_read %from[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  vector.transfer_write %tile, %to[%i, %i], %mask {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x?xf32>
  return
}
// unlike MLIR (stronger): a small vector does not go through memory.
// ----- output -----
module {
  func.func @copy(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: vector<2x4xi1>, %arg4: f32) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?x?xf32>
    %0 = arith.cmpi slt, %arg2, %dim : index
    %1 = scf.if %0 -> (vector<4xf32>) {
      %7 = vector.transfer_read %arg0[%arg2, %arg2], %arg4 : memref<?x?xf32>, vector<4xf32>
      scf.yield %7 : vector<4xf32>
    } else {
      %7 = vector.broadcast %arg4 : f32 to vector<4xf32>
      scf.yield %7 : vector<4xf32>
    }
    %2 = arith.addi %arg2, %c1 : index
    %3 = arith.cmpi slt, %2, %dim : index
    %4 = scf.if %3 -> (vector<4xf32>) {
      %7 = vector.transfer_read %arg0[%2, %arg2], %arg4 : memref<?x?xf32>, vector<4xf32>
      scf.yield %7 : vector<4xf32>
    } else {
      %7 = vector.broadcast %arg4 : f32 to vector<4xf32>
      scf.yield %7 : vector<4xf32>
    }
    %5 = vector.extract %arg3[0] : vector<4xi1> from vector<2x4xi1>
    vector.transfer_write %1, %arg1[%arg2, %arg2], %5 {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
    %6 = vector.extract %arg3[1] : vector<4xi1> from vector<2x4xi1>
    vector.transfer_write %4, %arg1[%2, %arg2], %6 {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
    return
  }
}
