// flags: --allow-unregistered-dialect 
"t.lists"() {a = dense<[[1, 2], // One row.
                        [3, -4]]> : tensor<2x2xi5>, b = dense<[2.5, 2.5]> : vector<2xf16>, c = dense<> : tensor<3x0xi8>,
             d = dense<[[], []]> : tensor<2x0xf32>, e = dense<7> : tensor<1000000x1000000xindex>} : () -> ()
"t.others"() {a = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>, b = dense<(0.5, -1.0)> : tensor<4xcomplex<f32>>,
              c = dense<["x>", "y:"]> : tensor<2x!t.text>, d = dense<"all"> : tensor<9x!t.text>} : () -> ()
"t.hex"() {a = dense<"0x01000200"> : tensor<2xi16>, b = dense<"0x0000803f"> : tensor<5xf32>,
           c = dense<"0x0D01"> : tensor<9xi1>, d = dense<"0xFF"> : tensor<20xi1>,
           e = dense<"0x000102030405060708090a0b0c0d0e0f101112131415161718191A1B1C1D1E1F20"> : tensor<33xi8>} : () -> ()
"t.sparse"() {a = sparse<[[0, 1], [2, 0]], [1.0, 2.0]> : tensor<3x2xf32>, b = sparse<> : tensor<4xi8>,
              c = sparse<1, 5> : tensor<2x2xi8>, d = sparse<[[0], [2]], "0x0102"> : tensor<4xi8>} : () -> ()
// ----- output -----
module {
  "t.lists"() {a = dense<[[1, 2], [3, -4]]> : tensor<2x2xi5>, b = dense<2.500000e+00> : vector<2xf16>, c = dense<> : tensor<3x0xi8>, d = dense<> : tensor<2x0xf32>, e = dense<7> : tensor<1000000x1000000xindex>} : () -> ()
  "t.others"() {a = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, b = dense<(5.000000e-01,-1.000000e+00)> : tensor<4xcomplex<f32>>, c = dense<["x>", "y:"]> : tensor<2x!t.text>, d = dense<"all"> : tensor<9x!t.text>} : () -> ()
  "t.hex"() {a = dense<[1, 2]> : tensor<2xi16>, b = dense<1.000000e+00> : tensor<5xf32>, c = dense<[true, false, true, true, false, false, false, false, true]> : tensor<9xi1>, d = dense<true> : tensor<20xi1>, e = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32]> : tensor<33xi8>} : () -> ()
  "t.sparse"() {a = sparse<[[0, 1], [2, 0]], [1.000000e+00, 2.000000e+00]> : tensor<3x2xf32>, b = sparse<> : tensor<4xi8>, c = sparse<1, 5> : tensor<2x2xi8>, d = sparse<[[0], [2]], [1, 2]> : tensor<4xi8>} : () -> ()
}
