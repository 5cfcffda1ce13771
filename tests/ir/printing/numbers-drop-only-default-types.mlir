// flags: --allow-unregistered-dialect
"t.a"() {a = [1, 1 : i32, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64, true, -1 : si1, 1 : ui1, 255 : ui8, 0 : i0], b = 1, c = 1.5} : () -> ()
"t.b"() {a = dense<[[(1, -2)], [(3, 4)]]> : tensor<2x1xcomplex<i8>>, b = dense<> : tensor<0x3xf32>, c = dense<[-1, 5]> : vector<2xi100>} : () -> ()
"t.c"() {bits = dense<[true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false, false, true, false]> : tensor<101xi1>} : () -> ()
"t.d"() {a = affine_map<(d0, d1) -> (d0 - d1, d0 - d1 * 3, d0 - 4, -(d0 mod 2), d0 - (d1 floordiv 2 + 1), (d0 + d1) ceildiv 4)>} : () -> ()
// ----- output -----
#map = affine_map<(d0, d1) -> (d0 - d1, d0 - d1 * 3, d0 - 4, -(d0 mod 2), d0 - (d1 floordiv 2 + 1), (d0 + d1) ceildiv 4)>
module {
  "t.a"() {a = [1, 1 : i32, 1.500000e+00, 1.500000e+00 : f32, 0x7FF0000000000000 : f64, true, -1 : si1, 1 : ui1, 255 : ui8, 0 : i0], b = 1 : i64, c = 1.500000e+00 : f64} : () -> ()
  "t.b"() {a = dense<[[(1,-2)], [(3,4)]]> : tensor<2x1xcomplex<i8>>, b = dense<> : tensor<0x3xf32>, c = dense<[-1, 5]> : vector<2xi100>} : () -> ()
  "t.c"() {bits = dense<"0x49922449922449922449922409"> : tensor<101xi1>} : () -> ()
  "t.d"() {a = #map} : () -> ()
}
