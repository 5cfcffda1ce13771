// flags: --linalg-tile="tile-sizes=2,2" --remarks-filter-missed=.* -o /dev/null
func.func @sum_of_floats(%in: tensor<4x4xf32>, %out: tensor<f32>) -> tensor<f32> {
  %sum = linalg.reduce { arith.addf } ins(%in : tensor<4x4xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]
  return %sum : tensor<f32>
}
func.func @sum_of_integers(%in: tensor<4x4xi32>, %out: tensor<i32>) -> tensor<i32> {
  %sum = linalg.reduce { arith.addi } ins(%in : tensor<4x4xi32>) outs(%out : tensor<i32>) dimensions = [0, 1]
  return %sum : tensor<i32>
}
func.func @in_place(%square: memref<4x4xf32>) {
  linalg.transpose ins(%square : memref<4x4xf32>) outs(%square : memref<4x4xf32>) permutation = [1, 0]
  return
}
func.func @reversed(%in: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %result : tensor<4xf32>
}
func.func @across_a_softmax(%in: tensor<4x4xf32>, %out: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %result = linalg.softmax dimension(1) ins(%in : tensor<4x4xf32>) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %result : tensor<4x4xf32>
}
// ----- errors -----
<stdin>:3:10: remark: [Missed] Category:linalg-tile | Function=sum_of_floats | 'linalg.reduce' is not tiled, since loop 1 would move outside loop 0, and its reduction is not associative
  %sum = linalg.reduce { arith.addf } ins(%in : tensor<4x4xf32>) outs(%out : tensor<f32>) dimensions = [0, 1]
         ^
<stdin>:11:3: remark: [Missed] Category:linalg-tile | Function=in_place | 'linalg.transpose' is not tiled, since loop 1 would move outside loop 0, and it writes a buffer that another operand may overlap
  linalg.transpose ins(%square : memref<4x4xf32>) outs(%square : memref<4x4xf32>) permutation = [1, 0]
  ^
<stdin>:15:13: remark: [Missed] Category:linalg-tile | Function=reversed | 'linalg.generic' is not tiled, since its loop 0 cannot be cut
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
            ^
<stdin>:23:13: remark: [Missed] Category:linalg-tile | Function=across_a_softmax | 'linalg.softmax' is not tiled, since its loop 1 cannot be cut
  %result = linalg.softmax dimension(1) ins(%in : tensor<4x4xf32>) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
            ^
