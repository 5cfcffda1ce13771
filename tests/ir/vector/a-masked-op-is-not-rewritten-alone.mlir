// flags: --canonicalize
// unlike MLIR (failure): it moves the cast into the mask, which is invalid
func.func @f(%t: tensor<4xf32>, %v: vector<4xf32>, %x: f32, %mask: vector<4xi1>) -> (vector<4xf32>, tensor<?xf32>, index) {
  %zero = arith.constant 0 : index
  %written = vector.transfer_write %v, %t[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %read = vector.mask %mask { vector.transfer_read %written[%zero], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> }
      : vector<4xi1> -> vector<4xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %changed = vector.mask %mask { vector.transfer_write %v, %vague[%zero] : vector<4xf32>, tensor<?xf32> }
      : vector<4xi1> -> tensor<?xf32>
  %size = tensor.dim %changed, %zero : tensor<?xf32>
  return %read, %changed, %size : vector<4xf32>, tensor<?xf32>, index
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<4xf32>, %arg1: vector<4xf32>, %arg2: f32, %arg3: vector<4xi1>) -> (vector<4xf32>, tensor<?xf32>, index) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %1 = vector.mask %arg3 { vector.transfer_read %0[%c0], %arg2 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
    %2 = vector.mask %arg3 { vector.transfer_write %arg1, %cast[%c0] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
    return %1, %2, %c4 : vector<4xf32>, tensor<?xf32>, index
  }
}
