// flags: --resolve-shaped-type-result-dims
func.func @length(%a: tensor<?x3xf32>, %b: tensor<?xf32>, %n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %0 = linalg.exp ins(%a : tensor<?x3xf32>) outs(%a : tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %2 = tensor.pad %1 low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %3 = tensor.concat dim(0) %2, %b, %2 : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %3, %c0 : tensor<?xf32>
  return %size : index
}
// unlike MLIR (order): sizes are computed by `arith`
// ----- output -----
module {
  func.func @length(%arg0: tensor<?x3xf32>, %arg1: tensor<?xf32>, %arg2: index, %arg3: f32) -> index {
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x3xf32>
    %0 = arith.muli %dim, %c3 : index
    %1 = arith.addi %0, %c2 : index
    %2 = arith.addi %1, %arg2 : index
    %dim_0 = tensor.dim %arg1, %c0 : tensor<?xf32>
    %3 = arith.addi %2, %dim_0 : index
    %4 = arith.addi %3, %2 : index
    return %4 : index
  }
}
