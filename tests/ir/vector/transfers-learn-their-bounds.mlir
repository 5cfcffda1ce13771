// flags: --canonicalize
// unlike MLIR (sound): it marks a scalable dimension as in bounds by its least size
func.func @f(%fixed: memref<4x4xf32>, %t: tensor<4xf32>, %x: f32) -> (vector<3x4xf32>, vector<[4]xf32>, tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %m = memref.cast %fixed : memref<4x4xf32> to memref<?x?xf32>
  %all = vector.constant_mask [3, 4] : vector<3x4xi1>
  %0 = vector.transfer_read %m[%one, %one], %x, %all : memref<?x?xf32>, vector<3x4xf32>
  %1 = vector.transfer_read %m[%zero, %zero], %x : memref<?x?xf32>, vector<[4]xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %v = arith.constant dense<1.0> : vector<2xf32>
  %2 = vector.transfer_write %v, %vague[%one] : vector<2xf32>, tensor<?xf32>
  return %0, %1, %2 : vector<3x4xf32>, vector<[4]xf32>, tensor<?xf32>
}
// ----- output -----
module {
  func.func @f(%arg0: memref<4x4xf32>, %arg1: tensor<4xf32>, %arg2: f32) -> (vector<3x4xf32>, vector<[4]xf32>, tensor<?xf32>) {
    %cst = arith.constant dense<1.000000e+00> : vector<2xf32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_read %arg0[%c1, %c1], %arg2 {in_bounds = [true, false]} : memref<4x4xf32>, vector<3x4xf32>
    %1 = vector.transfer_read %arg0[%c0, %c0], %arg2 : memref<4x4xf32>, vector<[4]xf32>
    %2 = vector.transfer_write %cst, %arg1[%c1] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
    %cast = tensor.cast %2 : tensor<4xf32> to tensor<?xf32>
    return %0, %1, %cast : vector<3x4xf32>, vector<[4]xf32>, tensor<?xf32>
  }
}
