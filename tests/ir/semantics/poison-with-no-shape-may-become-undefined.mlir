// flags: --linalg-generalize-named-ops --linalg-fold-unit-extent-dims=use-rank-reducing-slices=true --check-semantics
// The casts give poison unless the size is 2. The transposition passes it on, and a slice cannot.
func.func @f(%input: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %sized = tensor.cast %input : tensor<1x?xi32> to tensor<1x2xi32>
  %unsized = tensor.cast %sized : tensor<1x2xi32> to tensor<1x?xi32>
  %result = linalg.transpose ins(%input : tensor<1x?xi32>) outs(%unsized : tensor<1x?xi32>) permutation = [0, 1]
  return %result : tensor<1x?xi32>
}
// ----- output -----
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<1x?xi32>) -> tensor<1x?xi32> {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %cast = tensor.cast %arg0 : tensor<1x?xi32> to tensor<1x2xi32>
    %cast_0 = tensor.cast %cast : tensor<1x2xi32> to tensor<1x?xi32>
    %dim = tensor.dim %arg0, %c1 : tensor<1x?xi32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, %dim] [1, 1] : tensor<1x?xi32> to tensor<?xi32>
    %extracted_slice_1 = tensor.extract_slice %cast_0[0, 0] [1, %c2] [1, 1] : tensor<1x?xi32> to tensor<?xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%extracted_slice : tensor<?xi32>) outs(%extracted_slice_1 : tensor<?xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<?xi32>
    %inserted_slice = tensor.insert_slice %0 into %cast_0[0, 0] [1, %c2] [1, 1] : tensor<?xi32> into tensor<1x?xi32>
    return %inserted_slice : tensor<1x?xi32>
  }
}
