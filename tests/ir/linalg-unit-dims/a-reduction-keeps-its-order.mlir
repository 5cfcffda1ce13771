// flags: --linalg-fold-unit-extent-dims
func.func @sums(%a: tensor<1x?x1x2xindex>, %start: tensor<1x2xindex>) -> tensor<1x2xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(n, c, h, w) -> (n, h, w, c)>, affine_map<(n, c, h, w) -> (n, c)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%a : tensor<1x?x1x2xindex>) outs(%start : tensor<1x2xindex>) {
  ^bb0(%x: index, %sum: index):
    %h = linalg.index 2 : index
    %y = arith.muli %x, %h : index
    %z = arith.addi %sum, %y : index
    linalg.yield %z : index
  } -> tensor<1x2xindex>
  return %0 : tensor<1x2xindex>
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @sums(%arg0: tensor<1x?x1x2xindex>, %arg1: tensor<1x2xindex>) -> tensor<1x2xindex> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2], [3]] : tensor<1x?x1x2xindex> into tensor<?x2xindex>
    %collapsed_0 = tensor.collapse_shape %arg1 [[0, 1]] : tensor<1x2xindex> into tensor<2xindex>
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%collapsed : tensor<?x2xindex>) outs(%collapsed_0 : tensor<2xindex>) {
    ^bb0(%in: index, %out: index):
      %1 = linalg.index 1 : index
      %2 = arith.muli %in, %1 : index
      %3 = arith.addi %out, %2 : index
      linalg.yield %3 : index
    } -> tensor<2xindex>
    %expanded = tensor.expand_shape %0 [[0, 1]] output_shape [1, 2] : tensor<2xindex> into tensor<1x2xindex>
    return %expanded : tensor<1x2xindex>
  }
}
