// flags: --canonicalize
func.func @made() -> (tensor<3xi1>, tensor<2x2xi7>, tensor<2xcomplex<f32>>) {
  %true = arith.constant true
  %false = arith.constant false
  %n = arith.constant -3 : i7
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %w = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %0 = tensor.from_elements %true, %false, %true : tensor<3xi1>
  %1 = tensor.splat %n : tensor<2x2xi7>
  %2 = tensor.from_elements %z, %w : tensor<2xcomplex<f32>>
  return %0, %1, %2 : tensor<3xi1>, tensor<2x2xi7>, tensor<2xcomplex<f32>>
}
func.func @read(%i: index) -> (i8, f32, complex<f32>, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %table[%c1, %c1] : tensor<2x2xi8>
  %1 = tensor.extract %ones[%i] : tensor<4xf32>
  %2 = tensor.extract %pairs[%c1] : tensor<2xcomplex<f32>>
  %outside = tensor.extract %table[%c1, %c2] : tensor<2x2xi8>
  return %0, %1, %2, %outside : i8, f32, complex<f32>, i8
}
func.func @reshaped(%i: index) -> (tensor<4xi8>, tensor<2xf32>) {
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %0 = tensor.collapse_shape %table [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %1 = tensor.extract_slice %ones[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %0, %1 : tensor<4xi8>, tensor<2xf32>
}
func.func @sparse() -> (f16, f16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant sparse<[[0, 0], [1, 0]], [2.0, 3.0]> : tensor<2x2xf16>
  %listed = tensor.extract %t[%c1, %c0] : tensor<2x2xf16>
  %other = tensor.extract %t[%c0, %c1] : tensor<2x2xf16>
  return %listed, %other : f16, f16
}
// ----- output -----
module {
  func.func @made() -> (tensor<3xi1>, tensor<2x2xi7>, tensor<2xcomplex<f32>>) {
    %cst = arith.constant dense<[true, false, true]> : tensor<3xi1>
    %cst_0 = arith.constant dense<-3> : tensor<2x2xi7>
    %cst_1 = arith.constant dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>
    return %cst, %cst_0, %cst_1 : tensor<3xi1>, tensor<2x2xi7>, tensor<2xcomplex<f32>>
  }
  func.func @read(%arg0: index) -> (i8, f32, complex<f32>, i8) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
    %c4_i8 = arith.constant 4 : i8
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32] : complex<f32>
    %extracted = tensor.extract %cst[%c1, %c2] : tensor<2x2xi8>
    return %c4_i8, %cst_0, %cst_1, %extracted : i8, f32, complex<f32>, i8
  }
  func.func @reshaped(%arg0: index) -> (tensor<4xi8>, tensor<2xf32>) {
    %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
    %cst_0 = arith.constant dense<1.000000e+00> : tensor<2xf32>
    return %cst, %cst_0 : tensor<4xi8>, tensor<2xf32>
  }
  func.func @sparse() -> (f16, f16) {
    %cst = arith.constant 3.000000e+00 : f16
    %cst_0 = arith.constant 0.000000e+00 : f16
    return %cst, %cst_0 : f16, f16
  }
}
