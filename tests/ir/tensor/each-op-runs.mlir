// command: run
func.func @main() -> (tensor<?xi8>, tensor<?xi8>, tensor<2x3xindex>, index, index, i8, tensor<2x3xi8>, tensor<2xi32>,
                      tensor<?x?xi8>, tensor<6xi8>, tensor<2x3x1xi8>, tensor<2xi8>, tensor<2x3xi8>, tensor<3x4xi8>,
                      tensor<2x6xi8>, tensor<2x2xi8>, tensor<2x3xi8>, tensor<5xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i8
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %floats = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
  %sizes = arith.constant dense<[3, 2]> : tensor<2xi32>
  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %empty = tensor.empty(%c2) : tensor<?xi8>
  %splat = tensor.splat %nine[%c2] : tensor<?xi8>
  %sums = tensor.generate {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<2x3xindex>
  %unranked = tensor.cast %t : tensor<2x3xi8> to tensor<*xi8>
  %rank = tensor.rank %unranked : tensor<*xi8>
  %size = tensor.dim %unranked, %c1 : tensor<*xi8>
  %element = tensor.extract %t[%c1, %c2] : tensor<2x3xi8>
  %inserted = tensor.insert %nine into %t[%c1, %c1] : tensor<2x3xi8>
  %bits = tensor.bitcast %floats : tensor<2xf32> to tensor<2xi32>
  %reshaped = tensor.reshape %t(%sizes) : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %deep = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 3, 1] : tensor<2x3xi8> into tensor<2x3x1xi8>
  %ends = tensor.extract_slice %t[1, 0] [1, 2] [1, %c2] : tensor<2x3xi8> to tensor<2xi8>
  %pair = tensor.from_elements %nine, %element : tensor<2xi8>
  %column = tensor.insert_slice %pair into %t[0, 0] [2, 1] [1, 1] : tensor<2xi8> into tensor<2x3xi8>
  %padded = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %0 = arith.index_cast %j : index to i8
    tensor.yield %0 : i8
  } : tensor<2x3xi8> to tensor<3x4xi8>
  %joined = tensor.concat dim(1) %t, %inserted : (tensor<2x3xi8>, tensor<2x3xi8>) -> tensor<2x6xi8>
  %gathered = tensor.gather %t[%columns] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %news = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xi8>
  %scattered = tensor.scatter %news into %t[%columns] scatter_dims([1]) unique
      : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x3xi8>
  %miscast = tensor.cast %splat : tensor<?xi8> to tensor<5xi8>
  return %empty, %splat, %sums, %rank, %size, %element, %inserted, %bits, %reshaped, %flat, %deep, %ends, %column,
         %padded, %joined, %gathered, %scattered, %miscast
      : tensor<?xi8>, tensor<?xi8>, tensor<2x3xindex>, index, index, i8, tensor<2x3xi8>, tensor<2xi32>, tensor<?x?xi8>,
        tensor<6xi8>, tensor<2x3x1xi8>, tensor<2xi8>, tensor<2x3xi8>, tensor<3x4xi8>, tensor<2x6xi8>, tensor<2x2xi8>,
        tensor<2x3xi8>, tensor<5xi8>
}
// ----- output -----
[poison, poison]
[9, 9]
[[0, 1, 2], [1, 2, 3]]
2
3
6
[[1, 2, 3], [4, 9, 6]]
[1065353216, -2147483648]
[[1, 2], [3, 4], [5, 6]]
[1, 2, 3, 4, 5, 6]
[[[1], [2], [3]], [[4], [5], [6]]]
[4, 6]
[[9, 2, 3], [6, 5, 6]]
[[0, 1, 2, 3], [1, 2, 3, 3], [4, 5, 6, 3]]
[[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 9, 6]]
[[3, 6], [1, 4]]
[[30, 2, 10], [40, 5, 20]]
poison
