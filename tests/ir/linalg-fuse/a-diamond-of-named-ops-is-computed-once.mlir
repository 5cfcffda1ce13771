// flags: --linalg-fuse-elementwise-ops
func.func @diamond(%a: tensor<4xf32>, %room: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%room : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.negf ins(%0 : tensor<4xf32>) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.mul ins(%0, %a : tensor<4xf32>, tensor<4xf32>) outs(%room : tensor<4xf32>) -> tensor<4xf32>
  %3 = linalg.add ins(%1, %2 : tensor<4xf32>, tensor<4xf32>) outs(%1 : tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}
// unlike MLIR (stronger): named ops are fused too
// ----- output -----
#map = affine_map<(d0) -> (d0)>
module {
  func.func @diamond(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = math.exp %in : f32
      %2 = arith.mulf %1, %in : f32
      %3 = arith.negf %1 : f32
      %4 = arith.addf %3, %2 : f32
      linalg.yield %4 : f32
    } -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
