// flags: --linalg-fuse-elementwise-ops --check-semantics
#same = affine_map<(i, j, k) -> (i, j, k)>
func.func @main() -> tensor<2xindex> {
  %room = tensor.empty() : tensor<2x3x2xindex>
  %weights = arith.constant dense<[1, 2, 3, 5, 8, 13]> : tensor<6xindex>
  %start = arith.constant dense<[7, 9]> : tensor<2xindex>
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel", "parallel"]} outs(%room : tensor<2x3x2xindex>) {
  ^bb0(%unused: index):
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %x = arith.shli %j, %k : index
    linalg.yield %x : index
  } -> tensor<2x3x2xindex>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x3x2xindex> into tensor<6x2xindex>
  %2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%1, %weights : tensor<6x2xindex>, tensor<6xindex>) outs(%start : tensor<2xindex>) {
  ^bb0(%x: index, %weight: index, %hash: index):
    %j = linalg.index 1 : index
    %scaled = arith.muli %hash, %weight : index
    %mixed = arith.xori %x, %j : index
    %next = arith.addi %scaled, %mixed : index
    linalg.yield %next : index
  } -> tensor<2xindex>
  return %2 : tensor<2xindex>
}
// ----- output -----
#map = affine_map<(d0, d1, d2) -> (d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0)>
module {
  func.func @main() -> tensor<2xindex> {
    %c3 = arith.constant 3 : index
    %cst = arith.constant dense<[[1, 2, 3], [5, 8, 13]]> : tensor<2x3xindex>
    %cst_0 = arith.constant dense<[7, 9]> : tensor<2xindex>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction", "reduction"]} ins(%cst : tensor<2x3xindex>) outs(%cst_0 : tensor<2xindex>) {
    ^bb0(%in: index, %out: index):
      %1 = linalg.index 2 : index
      %2 = linalg.index 0 : index
      %3 = arith.shli %1, %2 : index
      %4 = linalg.index 1 : index
      %5 = linalg.index 2 : index
      %6 = arith.muli %4, %c3 overflow<nsw> : index
      %7 = arith.addi %6, %5 : index
      %8 = arith.muli %out, %in : index
      %9 = arith.xori %3, %7 : index
      %10 = arith.addi %8, %9 : index
      linalg.yield %10 : index
    } -> tensor<2xindex>
    return %0 : tensor<2xindex>
  }
}
