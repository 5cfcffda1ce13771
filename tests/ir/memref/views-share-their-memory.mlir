// command: run
// flags: --arg [[0,1,2],[3,4,5]] --arg 1
func.func @main(%m: memref<2x3xi32>, %one: index) -> (memref<?xi32, strided<[?], offset: ?>>, memref<3x2xi32, strided<[1, 3]>>, memref<?x2xi32>, memref<2x2xi32, strided<[0, -2], offset: 5>>, memref<*xi32, 1>, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %column = memref.subview %m[0, %one] [%c2, 1] [%one, 1] : memref<2x3xi32> to memref<?xi32, strided<[?], offset: ?>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %vague = memref.cast %flat : memref<6xi32> to memref<?xi32>
  %pairs = memref.expand_shape %vague [[0, 1]] output_shape [%c3, 2] : memref<?xi32> into memref<?x2xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<?xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %backwards = memref.reinterpret_cast %base to offset: [5], sizes: [2, 2], strides: [0, -2] : memref<i32> to memref<2x2xi32, strided<[0, -2], offset: 5>>
  %shape = memref.alloca(%c3) : memref<?xindex>
  memref.store %c2, %shape[%c0] : memref<?xindex>
  memref.store %one, %shape[%one] : memref<?xindex>
  memref.store %c3, %shape[%c2] : memref<?xindex>
  %unranked = memref.reshape %m(%shape) : (memref<2x3xi32>, memref<?xindex>) -> memref<*xi32>
  %far = memref.memory_space_cast %unranked : memref<*xi32> to memref<*xi32, 1>
  %rank = memref.rank %far : memref<*xi32, 1>
  %p = memref.extract_aligned_pointer_as_index %m : memref<2x3xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %column : memref<?xi32, strided<[?], offset: ?>> -> index
  %apart = arith.subi %q, %p : index
  memref.store %nine, %column[%one] : memref<?xi32, strided<[?], offset: ?>>
  return %column, %turned, %pairs, %backwards, %far, %offset, %size, %stride, %rank, %apart : memref<?xi32, strided<[?], offset: ?>>, memref<3x2xi32, strided<[1, 3]>>, memref<?x2xi32>, memref<2x2xi32, strided<[0, -2], offset: 5>>, memref<*xi32, 1>, index, index, index, index, index
}
// ----- output -----
[1, 9]
[[0, 3], [1, 9], [2, 5]]
[[0, 1], [2, 3], [9, 5]]
[[5, 3], [5, 3]]
[[[0, 1, 2]], [[3, 9, 5]]]
1
2
3
3
0
