func.func @f(%one: memref<1xi32, strided<[1]>>, %row: memref<8xi32, strided<[1]>, 3>) {
  %0 = memref.collapse_shape %one [] : memref<1xi32, strided<[1]>> into memref<i32>
  %1 = memref.expand_shape %row [[0, 1]] output_shape [2, 4] : memref<8xi32, strided<[1]>, 3> into memref<2x4xi32, 3>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<1xi32, strided<[1]>>, %arg1: memref<8xi32, strided<[1]>, 3>) {
    %collapse_shape = memref.collapse_shape %arg0 [] : memref<1xi32, strided<[1]>> into memref<i32>
    %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [2, 4] : memref<8xi32, strided<[1]>, 3> into memref<2x4xi32, 3>
    return
  }
}
