// flags: --mlir-print-elementsattrs-with-hex-if-larger=-1
module attributes {t.bits = dense<"0x01000000000000000000000010"> : tensor<101xi1>} {}
// ----- output -----
module attributes {t.bits = dense<[true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true]> : tensor<101xi1>} {
}
