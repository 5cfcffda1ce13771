// flags: --linalg-fuse-elementwise-ops
#same = affine_map<(i) -> (i)>
func.func @prune(%a: tensor<?xi32>, %b: tensor<?xi32>, %room: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %0:3 = linalg.generic {indexing_maps = [#same, #same, #same, #same, #same, #same], iterator_types = ["parallel"]}
      ins(%a, %a, %b : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) outs(%room, %room, %room : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  ^bb0(%x: i32, %again: i32, %y: i32, %first: i32, %second: i32, %third: i32):
    %square = arith.muli %x, %again : i32
    %ignored = arith.addi %third, %y : i32
    linalg.yield %square, %square, %ignored : i32, i32, i32
  } -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>)
  return %0#0, %0#1 : tensor<?xi32>, tensor<?xi32>
}
// unlike MLIR (order): the init stays as it is
// ----- output -----
#map = affine_map<(d0) -> (d0)>
module {
  func.func @prune(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>, %arg2: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<?xi32>) outs(%arg2 : tensor<?xi32>) {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.muli %in, %in : i32
      linalg.yield %1 : i32
    } -> tensor<?xi32>
    return %0, %0 : tensor<?xi32>, tensor<?xi32>
  }
}
