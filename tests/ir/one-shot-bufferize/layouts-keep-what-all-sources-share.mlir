// flags: --one-shot-bufferize=bufferize-function-boundaries
func.func @meet(%t: tensor<4x4xf32> {bufferization.buffer_layout = affine_map<(i, j) -> (i, j)>}, %c: i1) -> (tensor<2x2xf32>, tensor<4xf32>) {
  %top = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  %bottom = tensor.extract_slice %t[2, 2] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  %either = arith.select %c, %top, %bottom : tensor<2x2xf32>
  %flat = tensor.collapse_shape %top [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %either, %flat : tensor<2x2xf32>, tensor<4xf32>
}
func.func @scalar(%t: tensor<?xf32>) -> tensor<f32> {
  %0 = tensor.collapse_shape %t [] : tensor<?xf32> into tensor<f32>
  return %0 : tensor<f32>
}
// unlike MLIR (failure): MLIR collapses a dynamic size to rank 0, which is invalid
// ----- output -----
module {
  func.func @meet(%arg0: memref<4x4xf32> {bufferization.buffer_layout = affine_map<(d0, d1) -> (d0, d1)>}, %arg1: i1) -> (memref<2x2xf32, strided<[4, 1], offset: ?>>, memref<4xf32>) {
    %subview = memref.subview %arg0[0, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1]>>
    %subview_0 = memref.subview %arg0[2, 2] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1], offset: 10>>
    %cast = memref.cast %subview : memref<2x2xf32, strided<[4, 1]>> to memref<2x2xf32, strided<[4, 1], offset: ?>>
    %cast_1 = memref.cast %subview_0 : memref<2x2xf32, strided<[4, 1], offset: 10>> to memref<2x2xf32, strided<[4, 1], offset: ?>>
    %0 = arith.select %arg1, %cast, %cast_1 : memref<2x2xf32, strided<[4, 1], offset: ?>>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<2x2xf32>
    memref.copy %subview, %alloc : memref<2x2xf32, strided<[4, 1]>> to memref<2x2xf32>
    %collapse_shape = memref.collapse_shape %alloc [[0, 1]] : memref<2x2xf32> into memref<4xf32>
    return %0, %collapse_shape : memref<2x2xf32, strided<[4, 1], offset: ?>>, memref<4xf32>
  }
  func.func @scalar(%arg0: memref<?xf32, strided<[?], offset: ?>>) -> memref<f32, strided<[], offset: ?>> {
    %cast = memref.cast %arg0 : memref<?xf32, strided<[?], offset: ?>> to memref<1xf32, strided<[?], offset: ?>>
    %collapse_shape = memref.collapse_shape %cast [] : memref<1xf32, strided<[?], offset: ?>> into memref<f32, strided<[], offset: ?>>
    return %collapse_shape : memref<f32, strided<[], offset: ?>>
  }
}
