// flags: --convert-vector-to-scf --canonicalize --cse
func.func @read(%from: memref<?x?xf32>, %i: index, %pad: f32) -> vector<4x3x2xf32> {
  %tile = vector.transfer_read %from[%i, %i], %pad
      {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : memref<?x?xf32>, vector<4x3x2xf32>
  return %tile : vector<4x3x2xf32>
}
// unlike MLIR (stronger): a small vector does not go through memory.
// ----- output -----
module {
  func.func @read(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) -> vector<4x3x2xf32> {
    %c1 = arith.constant 1 : index
    %0 = ub.poison : vector<2x4xf32>
    %1 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
    %2 = vector.insert %1, %0 [0] : vector<4xf32> into vector<2x4xf32>
    %3 = arith.addi %arg1, %c1 : index
    %4 = vector.transfer_read %arg0[%3, %arg1], %arg2 {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
    %5 = vector.insert %4, %2 [1] : vector<4xf32> into vector<2x4xf32>
    %6 = vector.transpose %5, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %7 = vector.shape_cast %6 : vector<4x2xf32> to vector<4x1x2xf32>
    %8 = vector.broadcast %7 : vector<4x1x2xf32> to vector<4x3x2xf32>
    return %8 : vector<4x3x2xf32>
  }
}
