// flags: --linalg-tile="tile-sizes=4 pad" --canonicalize
func.func @f(%out: tensor<?xindex>) -> tensor<?xindex> {
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : tensor<?xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<?xindex>
  return %result : tensor<?xindex>
}
// ----- output -----
#map = affine_map<(d0)[s0] -> (-d0 + s0, 4)>
#map1 = affine_map<(d0) -> (-d0 + 4)>
#map2 = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<?xindex>) -> tensor<?xindex> {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?xindex>
    %0 = scf.for %arg1 = %c0 to %dim step %c4 iter_args(%arg2 = %arg0) -> (tensor<?xindex>) {
      %1 = affine.min #map(%arg1)[%dim]
      %extracted_slice = tensor.extract_slice %arg2[%arg1] [%1] [1] : tensor<?xindex> to tensor<?xindex>
      %2 = affine.apply #map1(%1)
      %padded = tensor.pad %extracted_slice low[0] high[%2] {
      ^bb0(%arg3: index):
        tensor.yield %c0 : index
      } : tensor<?xindex> to tensor<4xindex>
      %3 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%padded : tensor<4xindex>) {
      ^bb0(%out: index):
        %4 = linalg.index 0 : index
        %5 = arith.addi %4, %arg1 : index
        linalg.yield %5 : index
      } -> tensor<4xindex>
      %extracted_slice_0 = tensor.extract_slice %3[0] [%1] [1] : tensor<4xindex> to tensor<?xindex>
      %inserted_slice = tensor.insert_slice %extracted_slice_0 into %arg2[%arg1] [%1] [1] : tensor<?xindex> into tensor<?xindex>
      scf.yield %inserted_slice : tensor<?xindex>
    }
    return %0 : tensor<?xindex>
  }
}
