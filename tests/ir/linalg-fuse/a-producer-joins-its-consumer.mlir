// flags: --linalg-fuse-elementwise-ops
#same = affine_map<(i, j) -> (i, j)>
func.func @sum_of_weighted(%a: tensor<3x?xi64>, %room: tensor<?x3xi64>, %start: tensor<3xi64>) -> tensor<3xi64> {
  %twos = arith.constant dense<2> : tensor<3xi64>
  %0 = linalg.generic {indexing_maps = [#same, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x?xi64>) outs(%room : tensor<?x3xi64>) {
  ^bb0(%x: i64, %unused: i64):
    %i = linalg.index 0 : index
    %weight = arith.index_cast %i : index to i64
    %y = arith.muli %x, %weight : i64
    linalg.yield %y : i64
  } -> tensor<?x3xi64>
  %1 = linalg.generic {indexing_maps = [#same, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%0, %twos : tensor<?x3xi64>, tensor<3xi64>) outs(%start : tensor<3xi64>) {
  ^bb0(%x: i64, %two: i64, %sum: i64):
    %y = arith.muli %x, %two : i64
    %z = arith.addi %sum, %y : i64
    linalg.yield %z : i64
  } -> tensor<3xi64>
  return %1 : tensor<3xi64>
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @sum_of_weighted(%arg0: tensor<3x?xi64>, %arg1: tensor<?x3xi64>, %arg2: tensor<3xi64>) -> tensor<3xi64> {
    %c2_i64 = arith.constant 2 : i64
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel"]} ins(%arg0 : tensor<3x?xi64>) outs(%arg2 : tensor<3xi64>) {
    ^bb0(%in: i64, %out: i64):
      %1 = linalg.index 1 : index
      %2 = arith.index_cast %1 : index to i64
      %3 = arith.muli %in, %2 : i64
      %4 = arith.muli %3, %c2_i64 : i64
      %5 = arith.addi %out, %4 : i64
      linalg.yield %5 : i64
    } -> tensor<3xi64>
    return %0 : tensor<3xi64>
  }
}
