// flags: --allow-unregistered-dialect --canonicalize
%buffer = "test.buffer"() : () -> memref<4xf32>
%zero = arith.constant 0 : index
%none = arith.constant dense<false> : vector<4xi1>
%masked = vector.mask %none { vector.yield %masked : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
%loaded = vector.maskedload %buffer[%zero], %none, %loaded : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
%bits = complex.bitcast %number : complex<f32> to i64
%number = complex.bitcast %bits : i64 to complex<f32>
%view = memref.subview %view[0] [%size] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
%size = memref.dim %view, %zero : memref<?xf32, strided<[1]>>
%same = memref.reinterpret_cast %same to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
%flat = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
%square = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
"test.use"(%masked, %loaded, %bits, %view, %same, %flat)
  : (vector<4xf32>, vector<4xf32>, i64, memref<?xf32, strided<[1]>>, memref<4xf32>, tensor<4xf32>) -> ()
// unlike MLIR (endless): it follows these cycles for good
// ----- output -----
module {
  %cst = arith.constant dense<false> : vector<4xi1>
  %c0 = arith.constant 0 : index
  %0 = "test.buffer"() : () -> memref<4xf32>
  %1 = vector.mask %cst { vector.yield %1 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.maskedload %0[%c0], %cst, %2 : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %3 = complex.bitcast %4 : complex<f32> to i64
  %4 = complex.bitcast %3 : i64 to complex<f32>
  %subview = memref.subview %subview[0] [%dim] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  %dim = memref.dim %subview, %c0 : memref<?xf32, strided<[1]>>
  %reinterpret_cast = memref.reinterpret_cast %reinterpret_cast to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
  %collapsed = tensor.collapse_shape %expanded [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  "test.use"(%1, %2, %3, %subview, %reinterpret_cast, %collapsed) : (vector<4xf32>, vector<4xf32>, i64, memref<?xf32, strided<[1]>>, memref<4xf32>, tensor<4xf32>) -> ()
}
