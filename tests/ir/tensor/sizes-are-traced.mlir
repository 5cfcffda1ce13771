// flags: --canonicalize
func.func @stated(%t: tensor<?x4xf32>, %n: index, %m: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n, %m) : tensor<?x?xf32>
  %row = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x4xf32> to tensor<?xf32>
  %put = tensor.insert_slice %row into %t[1, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x4xf32>
  %0 = tensor.rank %t : tensor<?x4xf32>
  %1 = tensor.dim %t, %c1 : tensor<?x4xf32>
  %2 = tensor.dim %empty, %c1 : tensor<?x?xf32>
  %3 = tensor.dim %row, %c0 : tensor<?xf32>
  %4 = tensor.dim %put, %c0 : tensor<?x4xf32>
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}
func.func @listed(%t: tensor<*xf32>, %sizes: tensor<?xi32>, %i: index) -> index {
  %0 = tensor.reshape %t(%sizes) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %1 = tensor.dim %0, %i : tensor<*xf32>
  return %1 : index
}
// unlike MLIR (stronger): a size is traced through a slice
// ----- output -----
module {
  func.func @stated(%arg0: tensor<?x4xf32>, %arg1: index, %arg2: index) -> (index, index, index, index, index) {
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x4xf32>
    return %c2, %c4, %arg2, %arg1, %dim : index, index, index, index, index
  }
  func.func @listed(%arg0: tensor<*xf32>, %arg1: tensor<?xi32>, %arg2: index) -> index {
    %extracted = tensor.extract %arg1[%arg2] : tensor<?xi32>
    %0 = arith.index_cast %extracted : i32 to index
    return %0 : index
  }
}
