// flags: --canonicalize
func.func @whole(%m: memref<?x6xf32, strided<[6, 1]>>) -> memref<?x6xf32, strided<[6, 1]>> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?x6xf32, strided<[6, 1]>>
  %v = memref.subview %m[0, 0] [%n, 6] [1, 1] : memref<?x6xf32, strided<[6, 1]>> to memref<?x6xf32, strided<[6, 1]>>
  return %v : memref<?x6xf32, strided<[6, 1]>>
}
func.func @same_type_but_shifted(%m: memref<4xf32, strided<[1], offset: ?>>, %i: index) -> memref<4xf32, strided<[1], offset: ?>> {
  %v = memref.subview %m[%i] [4] [1] : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
  return %v : memref<4xf32, strided<[1], offset: ?>>
}
func.func @put_together_again(%m: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %v = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %v : memref<?xf32, strided<[?], offset: ?>>
}
func.func @transposes(%m: memref<2x3x4xf32>) -> memref<3x2x4xf32, strided<[4, 12, 1]>> {
  %a = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %b = memref.transpose %a (i, j, k) -> (i, k, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  return %b : memref<3x2x4xf32, strided<[4, 12, 1]>>
}
func.func @regroupings(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>) {
  %a = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %b = memref.collapse_shape %a [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %c = memref.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  return %b, %c : memref<24xf32>, memref<2x3x4xf32>
}
func.func @spaces(%m: memref<4xf32>) -> memref<4xf32> {
  %a = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %b = memref.memory_space_cast %a : memref<4xf32, 1> to memref<4xf32>
  return %b : memref<4xf32>
}
func.func @alignments(%m: memref<4xf32>) -> memref<4xf32> {
  %a = memref.assume_alignment %m, 16 : memref<4xf32>
  %b = memref.assume_alignment %a, 16 : memref<4xf32>
  %c = memref.assume_alignment %b, 64 : memref<4xf32>
  return %c : memref<4xf32>
}
// unlike MLIR (stronger): a subview whose size is the `memref.dim` of its source goes too
// ----- output -----
module {
  func.func @whole(%arg0: memref<?x6xf32, strided<[6, 1]>>) -> memref<?x6xf32, strided<[6, 1]>> {
    return %arg0 : memref<?x6xf32, strided<[6, 1]>>
  }
  func.func @same_type_but_shifted(%arg0: memref<4xf32, strided<[1], offset: ?>>, %arg1: index) -> memref<4xf32, strided<[1], offset: ?>> {
    %subview = memref.subview %arg0[%arg1] [4] [1] : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
    return %subview : memref<4xf32, strided<[1], offset: ?>>
  }
  func.func @put_together_again(%arg0: memref<?xf32, strided<[?], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
    return %arg0 : memref<?xf32, strided<[?], offset: ?>>
  }
  func.func @transposes(%arg0: memref<2x3x4xf32>) -> memref<3x2x4xf32, strided<[4, 12, 1]>> {
    %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d0, d2) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
    return %transpose : memref<3x2x4xf32, strided<[4, 12, 1]>>
  }
  func.func @regroupings(%arg0: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
    return %collapse_shape, %arg0 : memref<24xf32>, memref<2x3x4xf32>
  }
  func.func @spaces(%arg0: memref<4xf32>) -> memref<4xf32> {
    return %arg0 : memref<4xf32>
  }
  func.func @alignments(%arg0: memref<4xf32>) -> memref<4xf32> {
    %assume_align = memref.assume_alignment %arg0, 16 : memref<4xf32>
    %assume_align_0 = memref.assume_alignment %assume_align, 64 : memref<4xf32>
    return %assume_align_0 : memref<4xf32>
  }
}
