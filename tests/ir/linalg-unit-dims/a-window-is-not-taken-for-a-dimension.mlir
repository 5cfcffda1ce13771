// flags: --linalg-fold-unit-extent-dims
func.func @short(%a: tensor<9xf32>, %filter: tensor<1xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} ins(%a, %filter : tensor<9xf32>, tensor<1xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %weight: f32, %sum: f32):
    %y = arith.mulf %x, %weight : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// unlike MLIR (failure): it leaves one loop over tensors of 9 and 4 elements
// ----- output -----
#map = affine_map<(d0, d1) -> (d0 + d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @short(%arg0: tensor<9xf32>, %arg1: tensor<1xf32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : tensor<9xf32>, tensor<1xf32>) outs(%arg2 : tensor<4xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      linalg.yield %1 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
