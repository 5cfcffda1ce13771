// flags: --cse --sccp --remove-dead-values --check-semantics
#each = affine_map<(i) -> (i)>
func.func @f(%t: tensor<3xindex>) -> tensor<3xindex> {
  %0 = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%t : tensor<3xindex>) {
  ^bb0(%unused: index):
    %i = linalg.index 0 : index
    %again = linalg.index 0 : index
    %1 = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%t : tensor<3xindex>) {
    ^bb0(%also_unused: index):
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    } -> tensor<3xindex>
    %element = tensor.extract %1[%again] : tensor<3xindex>
    linalg.yield %element : index
  } -> tensor<3xindex>
  return %0 : tensor<3xindex>
}
// ----- output -----
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%arg0: tensor<3xindex>) -> tensor<3xindex> {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : tensor<3xindex>) {
    ^bb0(%out: index):
      %1 = linalg.index 0 : index
      %2 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : tensor<3xindex>) {
      ^bb0(%out_0: index):
        %3 = linalg.index 0 : index
        %4 = arith.addi %1, %3 : index
        linalg.yield %4 : index
      } -> tensor<3xindex>
      %extracted = tensor.extract %2[%1] : tensor<3xindex>
      linalg.yield %extracted : index
    } -> tensor<3xindex>
    return %0 : tensor<3xindex>
  }
}
