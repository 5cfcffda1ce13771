// flags: --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2
"t.a"() {small = dense<[1, 2]> : tensor<2xi8>, large = dense<[1, 2, 3]> : tensor<3xi8>, splat = dense<1> : tensor<9xi8>} : () -> ()
"t.b"() {sparse = sparse<[[0], [1], [2]], [1, 2, 3]> : tensor<9xi8>, strings = dense<["a", "b", "c"]> : tensor<3x!t.s>} : () -> ()
// ----- output -----
module {
  "t.a"() {large = dense_resource<__elided__> : tensor<3xi8>, small = dense<[1, 2]> : tensor<2xi8>, splat = dense<1> : tensor<9xi8>} : () -> ()
  "t.b"() {sparse = dense_resource<__elided__> : tensor<9xi8>, strings = dense_resource<__elided__> : tensor<3x!t.s>} : () -> ()
}
