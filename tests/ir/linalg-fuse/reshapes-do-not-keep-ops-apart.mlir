// flags: --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops
#same = affine_map<(i) -> (i)>
func.func @collapsed(%a: tensor<2x?xindex>, %room: tensor<?xindex>) -> tensor<?xindex> {
  %0 = arith.muli %a, %a : tensor<2x?xindex>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x?xindex> into tensor<?xindex>
  %2 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%1 : tensor<?xindex>) outs(%room : tensor<?xindex>) {
  ^bb0(%x: index, %unused: index):
    %i = linalg.index 0 : index
    %y = arith.addi %x, %i : index
    linalg.yield %y : index
  } -> tensor<?xindex>
  return %2 : tensor<?xindex>
}
func.func @expanded(%a: tensor<6xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = math.exp %a : tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %2 = arith.addf %1, %b : tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
// unlike MLIR (order): the inits stay as they are, and indices are computed by `arith`
// ----- output -----
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @collapsed(%arg0: tensor<2x?xindex>, %arg1: tensor<?xindex>) -> tensor<?xindex> {
    %c1 = arith.constant 1 : index
    %dim = tensor.dim %arg0, %c1 : tensor<2x?xindex>
    %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [2, %dim] : tensor<?xindex> into tensor<2x?xindex>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x?xindex>) outs(%expanded : tensor<2x?xindex>) {
    ^bb0(%in: index, %out: index):
      %1 = arith.muli %in, %in : index
      %2 = linalg.index 0 : index
      %3 = linalg.index 1 : index
      %4 = arith.muli %2, %dim overflow<nsw> : index
      %5 = arith.addi %4, %3 : index
      %6 = arith.addi %1, %5 : index
      linalg.yield %6 : index
    } -> tensor<2x?xindex>
    %collapsed = tensor.collapse_shape %0 [[0, 1]] : tensor<2x?xindex> into tensor<?xindex>
    return %collapsed : tensor<?xindex>
  }
  func.func @expanded(%arg0: tensor<6xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%expanded : tensor<2x3xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = math.exp %in : f32
      %2 = arith.addf %1, %in_0 : f32
      linalg.yield %2 : f32
    } -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}
