// flags: --allow-unregistered-dialect 
"t.scalars"() : () -> (i0, i1, si7, ui129, i16777215, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN)
"t.containers"() : () -> (complex<f32>, tuple<>, tuple<i1, tuple<f16>>, () -> (), (i1, i8) -> ((i1) -> i1))
"t.shapes"() : () -> (tensor<0xf32>, tensor<2 x ? x 0x8xi8>, tensor<*xindex>, tensor<3xi1, "coded">, tensor<f64>)
"t.vectors"() : () -> (vector<f32>, vector<2x[4]x[8]xi8>)
"t.buffers"() : () -> (memref<*xi8, 3>, memref<4x?xf32, strided<[?, -1], offset: 7>, "far">,
                       memref<4xi8, affine_map<(i) -> (i)>, 0>, memref<4xi8, strided<[2]>>)
// ----- output -----
module {
  %0:13 = "t.scalars"() : () -> (i0, i1, si7, ui129, i16777215, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN)
  %1:5 = "t.containers"() : () -> (complex<f32>, tuple<>, tuple<i1, tuple<f16>>, () -> (), (i1, i8) -> ((i1) -> i1))
  %2:5 = "t.shapes"() : () -> (tensor<0xf32>, tensor<2x?x0x8xi8>, tensor<*xindex>, tensor<3xi1, "coded">, tensor<f64>)
  %3:2 = "t.vectors"() : () -> (vector<f32>, vector<2x[4]x[8]xi8>)
  %4:4 = "t.buffers"() : () -> (memref<*xi8, 3>, memref<4x?xf32, strided<[?, -1], offset: 7>, "far">, memref<4xi8>, memref<4xi8, strided<[2]>>)
}
