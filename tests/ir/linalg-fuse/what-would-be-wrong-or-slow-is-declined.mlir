// flags: --linalg-fuse-elementwise-ops=recompute=false --remarks-filter=.* -o /dev/null
#same = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
func.func private @next(f32) -> f32
func.func @repeated(%a: tensor<4xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [#column, #row], iterator_types = ["parallel", "reduction"]} ins(%0 : tensor<4xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %y = arith.addf %sum, %x : f32
    linalg.yield %y : f32
  } -> tensor<8xf32>
  return %1 : tensor<8xf32>
}
func.func @around_a_product(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.exp ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.exp ins(%1 : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %2 : tensor<4x4xf32>
}
func.func @effects(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%a : tensor<4xf32>) {
  ^bb0(%x: f32):
    %y = func.call @next(%x) : (f32) -> f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  %1 = linalg.exp ins(%0 : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
func.func @first_column_of_windows(%a: tensor<?xf32>, %windows: tensor<?x2xf32>, %room: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?xf32>) outs(%windows : tensor<?x2xf32>) {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<?x2xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, #same], iterator_types = ["parallel"]} ins(%0 : tensor<?x2xf32>) outs(%room : tensor<?xf32>) {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
func.func @sizes_that_disagree(%a: tensor<4xf32>, %room: tensor<?xf32>, %b: tensor<5xf32>) -> tensor<5xf32> {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%room : tensor<?xf32>) -> tensor<?xf32>
  %1 = linalg.exp ins(%0 : tensor<?xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}
// unlike MLIR (own): it has no option `recompute`
// ----- errors -----
<stdin>:44:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=sizes_that_disagree | 'linalg.exp' is not fused with its producers, since their sizes disagree
  %1 = linalg.exp ins(%0 : tensor<?xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
       ^
<stdin>:31:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=first_column_of_windows | 'linalg.generic' is not fused into 'linalg.generic', since a window on one of its inputs would be taken for all of a dimension
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
       ^
<stdin>:22:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=effects | 'linalg.generic' is not fused into 'linalg.exp', since it has effects
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]} outs(%a : tensor<4xf32>) {
       ^
<stdin>:17:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=around_a_product | 'linalg.matmul' is not fused into 'linalg.exp', since it does not compute each element at one point of its loops
  %1 = linalg.matmul ins(%0, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) -> tensor<4x4xf32>
       ^
<stdin>:16:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=around_a_product | 'linalg.exp' is not fused into 'linalg.matmul', since its user is a named op, and reads each element several times
  %0 = linalg.exp ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
       ^
<stdin>:7:8: remark: [Missed] Category:linalg-fuse-elementwise-ops | Function=repeated | 'linalg.exp' is not fused into 'linalg.generic', since each element would be computed several times
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
       ^
