// flags: --canonicalize
func.func @f(%a: tensor<?xf32>, %three: tensor<3xf32>, %four: tensor<4xf32>, %init: tensor<?x?xf32>) -> (tensor<4xf32>, tensor<?x?xf32>) {
  %c3 = arith.constant 3 : index
  %0 = linalg.add ins(%a, %three : tensor<?xf32>, tensor<3xf32>) outs(%four : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.pack %four inner_dims_pos = [0] inner_tiles = [%c3] into %init : tensor<4xf32> -> tensor<?x?xf32>
  return %0, %1 : tensor<4xf32>, tensor<?x?xf32>
}
// unlike MLIR (failure): it refuses a tile size that is wrong only if the op runs
// ----- output -----
module {
  func.func @f(%arg0: tensor<?xf32>, %arg1: tensor<3xf32>, %arg2: tensor<4xf32>, %arg3: tensor<?x?xf32>) -> (tensor<4xf32>, tensor<?x?xf32>) {
    %c3 = arith.constant 3 : index
    %0 = linalg.add ins(%arg0, %arg1 : tensor<?xf32>, tensor<3xf32>) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
    %pack = linalg.pack %arg2 inner_dims_pos = [0] inner_tiles = [%c3] into %arg3 : tensor<4xf32> -> tensor<?x?xf32>
    return %0, %pack : tensor<4xf32>, tensor<?x?xf32>
  }
}
