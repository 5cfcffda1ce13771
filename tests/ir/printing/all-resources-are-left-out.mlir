// flags: --mlir-elide-resource-strings-if-larger=0
module attributes {t.a = dense_resource<long> : tensor<3xi8>, t.b = dense_resource<short> : tensor<1xi8>} {}
{-#
  dialect_resources: {builtin: {long: "0x01000000010203", short: "0x0100000001"}},
  external_resources: {gone: {text: "far too many words"}, kept: {text: "far too many words", flag: true}}
#-}
// ----- output -----
module attributes {t.a = dense_resource<long> : tensor<3xi8>, t.b = dense_resource<short> : tensor<1xi8>} {
}

{-#

#-}
