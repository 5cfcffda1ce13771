// flags: --loop-invariant-subset-hoisting --canonicalize
func.func @divide(%t: tensor<?xi32>, %v: vector<4xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %0 = affine.for %i = 0 to %n iter_args(%whole = %t) -> tensor<?xi32> {
    %read = vector.transfer_read %whole[%c0], %one : tensor<?xi32>, vector<4xi32>
    %ratio = arith.divui %v, %read : vector<4xi32>
    %next = vector.transfer_write %ratio, %whole[%c0] : vector<4xi32>, tensor<?xi32>
    affine.yield %next : tensor<?xi32>
  }
  return %0 : tensor<?xi32>
}
// unlike MLIR (sound): there the lanes past the end become divisors
// ----- output -----
module {
  func.func @divide(%arg0: tensor<?xi32>, %arg1: vector<4xi32>, %arg2: index) -> tensor<?xi32> {
    %cst = arith.constant dense<1> : vector<4xi32>
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    %0 = vector.transfer_read %arg0[%c0], %c1_i32 : tensor<?xi32>, vector<4xi32>
    %1 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %0) -> (vector<4xi32>) {
      %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
      %3 = vector.create_mask %dim : vector<4xi1>
      %4 = arith.select %3, %arg4, %cst : vector<4xi1>, vector<4xi32>
      %5 = arith.divui %arg1, %4 : vector<4xi32>
      affine.yield %5 : vector<4xi32>
    }
    %2 = vector.transfer_write %1, %arg0[%c0] : vector<4xi32>, tensor<?xi32>
    return %2 : tensor<?xi32>
  }
}
