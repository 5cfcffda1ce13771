// flags: --linalg-tile="tile-sizes=4,8 op=linalg.exp fuse" --cse
func.func @f(%a: tensor<10x6xf32>, %b: tensor<6x16xf32>, %c: tensor<10x16xf32>, %out: tensor<10x16xf32>) -> tensor<10x16xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x16xf32>) outs(%c : tensor<10x16xf32>) -> tensor<10x16xf32>
  %result = linalg.exp ins(%product : tensor<10x16xf32>) outs(%out : tensor<10x16xf32>) -> tensor<10x16xf32>
  return %result : tensor<10x16xf32>
}
