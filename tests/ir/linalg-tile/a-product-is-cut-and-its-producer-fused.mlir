// flags: --linalg-tile="tile-sizes=4,8 op=linalg.exp fuse" --cse
func.func @f(%a: tensor<10x6xf32>, %b: tensor<6x16xf32>, %c: tensor<10x16xf32>, %out: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  %result = linalg.exp ins(%product : tensor<10x16xf32>) outs(%out : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %result : tensor<10x16xf32>
}
// ----- output -----
#map = affine_map<(d0) -> (4, -d0 + 10)>
module {
  func.func @f(%arg0: tensor<10x6xf32>, %arg1: tensor<6x16xf32>, %arg2: tensor<10x16xf32>, %arg3: tensor<10x16xf32>) -> tensor<10x16xf32> {
    %c0 = arith.constant 0 : index
    %c10 = arith.constant 10 : index
    %c4 = arith.constant 4 : index
    %0 = scf.for %arg4 = %c0 to %c10 step %c4 iter_args(%arg5 = %arg3) -> (tensor<10x16xf32>) {
      %1 = affine.min #map(%arg4)
      %extracted_slice = tensor.extract_slice %arg0[%arg4, 0] [%1, 6] [1, 1] : tensor<10x6xf32> to tensor<?x6xf32>
      %extracted_slice_0 = tensor.extract_slice %arg2[%arg4, 0] [%1, 16] [1, 1] : tensor<10x16xf32> to tensor<?x16xf32>
      %extracted_slice_1 = tensor.extract_slice %arg5[%arg4, 0] [%1, 16] [1, 1] : tensor<10x16xf32> to tensor<?x16xf32>
      %c16 = arith.constant 16 : index
      %c8 = arith.constant 8 : index
      %2 = scf.for %arg6 = %c0 to %c16 step %c8 iter_args(%arg7 = %extracted_slice_1) -> (tensor<?x16xf32>) {
        %extracted_slice_2 = tensor.extract_slice %arg1[0, %arg6] [6, 8] [1, 1] : tensor<6x16xf32> to tensor<6x8xf32>
        %extracted_slice_3 = tensor.extract_slice %extracted_slice_0[0, %arg6] [%1, 8] [1, 1] : tensor<?x16xf32> to tensor<?x8xf32>
        %3 = linalg.matmul ins(%extracted_slice, %extracted_slice_2 : tensor<?x6xf32>, tensor<6x8xf32>) outs(%extracted_slice_3 : tensor<?x8xf32>) -> tensor<?x8xf32>
        %extracted_slice_4 = tensor.extract_slice %arg7[0, %arg6] [%1, 8] [1, 1] : tensor<?x16xf32> to tensor<?x8xf32>
        %4 = linalg.exp ins(%3 : tensor<?x8xf32>) outs(%extracted_slice_4 : tensor<?x8xf32>) -> tensor<?x8xf32>
        %inserted_slice_5 = tensor.insert_slice %4 into %arg7[0, %arg6] [%1, 8] [1, 1] : tensor<?x8xf32> into tensor<?x16xf32>
        scf.yield %inserted_slice_5 : tensor<?x16xf32>
      }
      %inserted_slice = tensor.insert_slice %2 into %arg5[%arg4, 0] [%1, 16] [1, 1] : tensor<?x16xf32> into tensor<10x16xf32>
      scf.yield %inserted_slice : tensor<10x16xf32>
    }
    return %0 : tensor<10x16xf32>
  }
}
