func.func @layer(%x: tensor<8x16xf32>, %w: tensor<16x16xf32>, %b: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x16xf32>
  %blank = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  %product = linalg.matmul ins(%x, %w : tensor<8x16xf32>, tensor<16x16xf32>) outs(%blank : tensor<8x16xf32>) -> tensor<8x16xf32> loc("encoder/dense")
  %biased = arith.addf %product, %b : tensor<8x16xf32>
  %relu = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%biased : tensor<8x16xf32>) outs(%empty : tensor<8x16xf32>) {
  ^bb0(%in: f32, %out: f32):
    %most = arith.maximumf %in, %zero : f32
    linalg.yield %most : f32
  } -> tensor<8x16xf32>
  %sum = arith.addf %relu, %x : tensor<8x16xf32>
  return %sum : tensor<8x16xf32>
}
