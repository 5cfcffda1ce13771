// command: run
// flags: --arg 'dense<[[1, 2, 3], [4, 5, 6]]>' --arg 'dense<7> : tensor<2x1xi8>' --arg '(1.0, -2.0)' --arg '[(1, 2), (3, 4)]' --arg '[[], []]' --arg 9 --arg '[ [[1], [2]] ]'
!Strided = memref<?x?xi8, strided<[?, 2], offset: 3>>
func.func @main(%a: tensor<?x3xi32>, %b: !Strided, %c: complex<f64>, %d: memref<?xcomplex<i8>>, %e: tensor<?x?xi1>,
                %f: vector<2xindex>, %g: tensor<*xi8>)
    -> (tensor<?x3xi32>, !Strided, complex<f64>, memref<?xcomplex<i8>>, tensor<?x?xi1>, vector<2xindex>, tensor<*xi8>) {
  return %a, %b, %c, %d, %e, %f, %g
      : tensor<?x3xi32>, !Strided, complex<f64>, memref<?xcomplex<i8>>, tensor<?x?xi1>, vector<2xindex>, tensor<*xi8>
}
// ----- output -----
[[1, 2, 3], [4, 5, 6]]
[[7], [7]]
[1.000000e+00, -2.000000e+00]
[[1, 2], [3, 4]]
[[], []]
[9, 9]
[[[1], [2]]]
