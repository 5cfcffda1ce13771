// flags: --expand-strided-metadata --cse
func.func @f(%m: memref<?x8xf32>, %i: index) -> memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>> {
  %rows = memref.subview %m[%i, 0] [2, 8] [1, 1] : memref<?x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
  %pairs = memref.expand_shape %rows [[0], [1, 2]] output_shape [2, 4, 2]
      : memref<2x8xf32, strided<[8, 1], offset: ?>> into memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>>
  return %pairs : memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>>
}
// unlike MLIR (stronger): the offset is computed by `arith`, so no `lower-affine` need follow.
// ----- output -----
module {
  func.func @f(%arg0: memref<?x8xf32>, %arg1: index) -> memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>> {
    %c8 = arith.constant 8 : index
    %0 = arith.muli %arg1, %c8 : index
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%0], sizes: [2, 4, 2], strides: [8, 2, 1] : memref<?x8xf32> to memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>>
    return %reinterpret_cast : memref<2x4x2xf32, strided<[8, 2, 1], offset: ?>>
  }
}
