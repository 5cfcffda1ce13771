// flags: --linalg-tile="tile-sizes=2 op=linalg.add fuse"
func.func @f(%a: tensor<8xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%a : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.abs ins(%0 : tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  %2 = linalg.add ins(%1, %0 : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>) -> tensor<8xf32> {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg2 = %c0 to %c8 step %c2 iter_args(%arg3 = %arg1) -> (tensor<8xf32>) {
      %extracted_slice = tensor.extract_slice %arg0[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %extracted_slice_0 = tensor.extract_slice %arg1[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %1 = linalg.exp ins(%extracted_slice : tensor<2xf32>) outs(%extracted_slice_0 : tensor<2xf32>) -> tensor<2xf32>
      %extracted_slice_1 = tensor.extract_slice %arg1[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %2 = linalg.abs ins(%1 : tensor<2xf32>) outs(%extracted_slice_1 : tensor<2xf32>) -> tensor<2xf32>
      %extracted_slice_2 = tensor.extract_slice %arg3[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
      %3 = linalg.add ins(%2, %1 : tensor<2xf32>, tensor<2xf32>) outs(%extracted_slice_2 : tensor<2xf32>) -> tensor<2xf32>
      %inserted_slice = tensor.insert_slice %3 into %arg3[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
      scf.yield %inserted_slice : tensor<8xf32>
    }
    return %0 : tensor<8xf32>
  }
}
