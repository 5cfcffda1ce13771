// flags: --linalg-tile="op=norm.layer tile-sizes=2 fuse" --cse
func.func @layer(%a: tensor<4x2xf32>, %b: tensor<2x3xf32>, %c: tensor<4x3xf32>, %w: tensor<3xf32>, %out: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<4x2xf32>, tensor<2x3xf32>) outs(%c : tensor<4x3xf32>) -> tensor<4x3xf32>
  %result = norm.layer %product, %w into %out : (tensor<4x3xf32>, tensor<3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return %result : tensor<4x3xf32>
}
// ----- output -----
module {
  func.func @layer(%arg0: tensor<4x2xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<4x3xf32>, %arg3: tensor<3xf32>, %arg4: tensor<4x3xf32>) -> tensor<4x3xf32> {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg5 = %c0 to %c4 step %c2 iter_args(%arg6 = %arg4) -> (tensor<4x3xf32>) {
      %extracted_slice = tensor.extract_slice %arg0[%arg5, 0] [2, 2] [1, 1] : tensor<4x2xf32> to tensor<2x2xf32>
      %extracted_slice_0 = tensor.extract_slice %arg2[%arg5, 0] [2, 3] [1, 1] : tensor<4x3xf32> to tensor<2x3xf32>
      %1 = linalg.matmul ins(%extracted_slice, %arg1 : tensor<2x2xf32>, tensor<2x3xf32>) outs(%extracted_slice_0 : tensor<2x3xf32>) -> tensor<2x3xf32>
      %extracted_slice_1 = tensor.extract_slice %arg6[%arg5, 0] [2, 3] [1, 1] : tensor<4x3xf32> to tensor<2x3xf32>
      %2 = norm.layer %1, %arg3 into %extracted_slice_1 : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
      %inserted_slice = tensor.insert_slice %2 into %arg6[%arg5, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x3xf32>
      scf.yield %inserted_slice : tensor<4x3xf32>
    }
    return %0 : tensor<4x3xf32>
  }
}
