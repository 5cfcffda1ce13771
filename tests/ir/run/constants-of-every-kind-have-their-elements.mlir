// command: run
!C = complex<f32>
memref.global constant @roots : memref<2x!C> = dense<[(1.0, 0.0), (0.0, -1.0)]>
memref.global @weights : memref<2xi16> = dense_resource<shorts>
memref.global @few : memref<3xi8> = sparse<[[1]], [7]>
func.func @main() -> (tensor<3x!C>, tensor<2xcomplex<i8>>, tensor<2xi16>, tensor<1xcomplex<i16>>, tensor<2x3xi32>,
                      tensor<2x!C>, tensor<2xi200>, !C, memref<2xi16>, memref<3xi8>) {
  %each = arith.constant dense<[(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]> : tensor<3x!C>
  %same = arith.constant dense<(0.5, -0.5)> : tensor<3x!C>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %mixed = arith.select %mask, %each, %same : tensor<3xi1>, tensor<3x!C>
  %whole = arith.constant dense<[(1, -2), (3, 4)]> : tensor<2xcomplex<i8>>
  %blob = arith.constant dense_resource<shorts> : tensor<2xi16>
  %pair = arith.constant dense_resource<shorts> : tensor<1xcomplex<i16>>
  %first_counts = arith.constant sparse<[[0, 1], [1, 2], [0, 1]], [5, 6, 7]> : tensor<2x3xi32>
  %sparse_pairs = arith.constant sparse<[[1]], [(1.0, 2.0)]> : tensor<2x!C>
  %wide = arith.constant dense<-3> : tensor<2xi200>
  %one = arith.constant 1 : index
  %yes = arith.constant true
  %roots = memref.get_global @roots : memref<2x!C>
  %fresh = memref.alloca() : memref<2x!C>
  %chosen = arith.select %yes, %roots, %fresh : memref<2x!C>
  %root = memref.load %chosen[%one] : memref<2x!C>
  %weights = memref.get_global @weights : memref<2xi16>
  %few = memref.get_global @few : memref<3xi8>
  return %mixed, %whole, %blob, %pair, %first_counts, %sparse_pairs, %wide, %root, %weights, %few
      : tensor<3x!C>, tensor<2xcomplex<i8>>, tensor<2xi16>, tensor<1xcomplex<i16>>, tensor<2x3xi32>, tensor<2x!C>,
        tensor<2xi200>, !C, memref<2xi16>, memref<3xi8>
}
{-# dialect_resources: { builtin: { shorts: "0x020000000100FEFF" } } #-}
// ----- output -----
[[1.000000e+00, 2.000000e+00], [5.000000e-01, -5.000000e-01], [5.000000e+00, 6.000000e+00]]
[[1, -2], [3, 4]]
[1, -2]
[[1, -2]]
[[0, 5, 0], [0, 0, 6]]
[[0.000000e+00, 0.000000e+00], [1.000000e+00, 2.000000e+00]]
[-3, -3]
[0.000000e+00, -1.000000e+00]
[1, -2]
[0, 7, 0]
