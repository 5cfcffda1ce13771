// flags: --linalg-auto-tile="vector-bits=128 vector-registers=16 cache-bytes=2048" --canonicalize --cse
func.func @f(%a: tensor<12x32xf32>, %b: tensor<8x32xf32>, %c: tensor<12x8xf32>) -> tensor<12x8xf32> {
  %result = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<12x32xf32>, tensor<8x32xf32>) outs(%c : tensor<12x8xf32>) -> tensor<12x8xf32>
  return %result : tensor<12x8xf32>
}
