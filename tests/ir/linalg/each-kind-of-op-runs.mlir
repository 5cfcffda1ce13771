// command: run
func.func @main() -> (tensor<2x2xi32>, tensor<2xi32>, tensor<3x2xi8>, tensor<2x3xi8>, tensor<1x2x1xi8>, tensor<4xi8>, tensor<2x2xf32>,
                      tensor<2x2x2xi8>, tensor<2x3xi8>, i8) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %tall = tensor.empty() : tensor<3x2xi8>
  %turned = linalg.transpose ins(%t : tensor<2x3xi8>) outs(%tall : tensor<3x2xi8>) permutation = [1, 0]
  %product = linalg.matmul ins(%t, %turned : tensor<2x3xi8>, tensor<3x2xi8>) outs(%ones : tensor<2x2xi32>) -> tensor<2x2xi32>
  %hundreds = arith.constant dense<100> : tensor<2xi32>
  %rest = linalg.reduce { arith.subi } ins(%product : tensor<2x2xi32>) outs(%hundreds : tensor<2xi32>) dimensions = [0]
  %squares = linalg.map { arith.muli } ins(%t, %t : tensor<2x3xi8>, tensor<2x3xi8>) outs(%t : tensor<2x3xi8>)

  %line = arith.constant dense<[[[1], [9], [2], [8], [7]]]> : tensor<1x5x1xi8>
  %window = tensor.empty() : tensor<2xi8>
  %floor = arith.constant dense<0> : tensor<1x2x1xi8>
  %pooled = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%line, %window : tensor<1x5x1xi8>, tensor<2xi8>) outs(%floor : tensor<1x2x1xi8>) -> tensor<1x2x1xi8>

  %four = tensor.empty() : tensor<4xi8>
  %wrapped = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 3, i mod 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2x3xi8>) outs(%four : tensor<4xi8>) {
  ^bb0(%x: i8, %unused: i8):
    %i = linalg.index 0 : index
    %count = arith.index_cast %i : index to i8
    %scaled = arith.muli %x, %count : i8
    linalg.yield %scaled : i8
  } -> tensor<4xi8>

  %scores = arith.constant dense<[[1000.0, 1000.0], [-1000.0, 0.0]]> : tensor<2x2xf32>
  %shares = linalg.softmax dimension(1) ins(%scores : tensor<2x2xf32>) outs(%scores : tensor<2x2xf32>) -> tensor<2x2xf32>

  %nine = arith.constant 9 : i8
  %tiles = tensor.empty() : tensor<2x2x2xi8>
  %packed = linalg.pack %t padding_value(%nine : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xi8> -> tensor<2x2x2xi8>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %squares : tensor<2x2x2xi8> -> tensor<2x3xi8>

  %c1 = arith.constant 1 : index
  %buffer = memref.alloca() : memref<2xi8>
  linalg.fill ins(%nine : i8) outs(%buffer : memref<2xi8>)
  linalg.add ins(%buffer, %buffer : memref<2xi8>, memref<2xi8>) outs(%buffer : memref<2xi8>)
  %doubled = memref.load %buffer[%c1] : memref<2xi8>
  return %product, %rest, %turned, %squares, %pooled, %wrapped, %shares, %packed, %unpacked, %doubled
      : tensor<2x2xi32>, tensor<2xi32>, tensor<3x2xi8>, tensor<2x3xi8>, tensor<1x2x1xi8>, tensor<4xi8>, tensor<2x2xf32>,
        tensor<2x2x2xi8>, tensor<2x3xi8>, i8
}
// ----- output -----
[[15, -3], [-3, 78]]
[88, 25]
[[1, 4], [2, 5], [3, -6]]
[[1, 4, 9], [16, 25, 36]]
[[[2], [7]]]
[0, 2, 6, 12]
[[5.000000e-01, 5.000000e-01], [0.000000e+00, 1.000000e+00]]
[[[1, 2], [4, 5]], [[3, 9], [-6, 9]]]
[[1, 2, 3], [4, 5, -6]]
18
