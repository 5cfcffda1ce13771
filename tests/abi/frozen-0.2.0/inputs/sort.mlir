func.func @f(%rows: tensor<4x8xf32>, %room: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %sorted = panel.sort %rows into %room : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  return %sorted : tensor<4x8xf32>
}
