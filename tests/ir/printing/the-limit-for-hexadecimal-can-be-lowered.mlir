// flags: --mlir-print-elementsattrs-with-hex-if-larger=2
module attributes {t.two = dense<[1, 2]> : tensor<2xi8>, t.three = dense<[1, 2, 3]> : tensor<3xi8>,
                   t.sparse = sparse<[[0], [1], [2]], [1, 2, 3]> : tensor<4xi8>} {}
// ----- output -----
module attributes {t.sparse = sparse<[[0], [1], [2]], "0x010203"> : tensor<4xi8>, t.three = dense<"0x010203"> : tensor<3xi8>, t.two = dense<[1, 2]> : tensor<2xi8>} {
}
