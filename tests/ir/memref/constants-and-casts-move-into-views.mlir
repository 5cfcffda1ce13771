// flags: --canonicalize
func.func @subview(%m: memref<8x6xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<8x6xf32> to memref<?x?xf32>
  %v = memref.subview %vague[%c2, 0] [1, %c2] [1, %c2] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %v : memref<?xf32, strided<[?], offset: ?>>
}
func.func @constant_out_of_bounds_stays_a_value(%m: memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>> {
  %c6 = arith.constant 6 : index
  %v = memref.subview %m[%c6] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
  return %v : memref<4xf32, strided<[1], offset: ?>>
}
func.func @reinterpret_cast(%m: memref<8xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %c2 = arith.constant 2 : index
  %v = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c2], strides: [%c2] : memref<8xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %v : memref<?xf32, strided<[?], offset: ?>>
}
func.func @view(%m: memref<64xi8>, %i: index) -> memref<?x?xf32> {
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<64xi8> to memref<?xi8>
  %v = memref.view %vague[%i][%i, %c2] : memref<?xi8> to memref<?x?xf32>
  return %v : memref<?x?xf32>
}
func.func @collapse(%m: memref<8x6xf32>) -> memref<?xf32> {
  %vague = memref.cast %m : memref<8x6xf32> to memref<?x?xf32>
  %v = memref.collapse_shape %vague [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %v : memref<?xf32>
}
func.func @metadata(%m: memref<?x6xf32>) -> (index, index, index, index, index) {
  %vague = memref.cast %m : memref<?x6xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %r:6 = memref.extract_strided_metadata %vague : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  %rank = memref.rank %m : memref<?x6xf32>
  return %r#1, %r#2, %r#3, %r#4, %rank : index, index, index, index, index
}
func.func @accesses(%m: memref<4xi32>, %i: index, %x: i32) {
  %vague = memref.cast %m : memref<4xi32> to memref<?xi32>
  %old = memref.atomic_rmw addi %x, %vague[%i] : (i32, memref<?xi32>) -> i32
  memref.prefetch %vague[%i], read, locality<0>, data : memref<?xi32>
  memref.dma_start %vague[%i], %m[%i], %i, %vague[%i] : memref<?xi32>, memref<4xi32>, memref<?xi32>
  memref.dma_wait %vague[%i], %i : memref<?xi32>
  return
}
// unlike MLIR (order): the constants for the metadata come in another order
// ----- output -----
module {
  func.func @subview(%arg0: memref<8x6xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
    %subview = memref.subview %arg0[2, 0] [1, 2] [1, 2] : memref<8x6xf32> to memref<2xf32, strided<[2], offset: 12>>
    %cast = memref.cast %subview : memref<2xf32, strided<[2], offset: 12>> to memref<?xf32, strided<[?], offset: ?>>
    return %cast : memref<?xf32, strided<[?], offset: ?>>
  }
  func.func @constant_out_of_bounds_stays_a_value(%arg0: memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>> {
    %c6 = arith.constant 6 : index
    %subview = memref.subview %arg0[%c6] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
    return %subview : memref<4xf32, strided<[1], offset: ?>>
  }
  func.func @reinterpret_cast(%arg0: memref<8xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [2], sizes: [2], strides: [2] : memref<8xf32> to memref<2xf32, strided<[2], offset: 2>>
    %cast = memref.cast %reinterpret_cast : memref<2xf32, strided<[2], offset: 2>> to memref<?xf32, strided<[?], offset: ?>>
    return %cast : memref<?xf32, strided<[?], offset: ?>>
  }
  func.func @view(%arg0: memref<64xi8>, %arg1: index) -> memref<?x?xf32> {
    %view = memref.view %arg0[%arg1][%arg1] : memref<64xi8> to memref<?x2xf32>
    %cast = memref.cast %view : memref<?x2xf32> to memref<?x?xf32>
    return %cast : memref<?x?xf32>
  }
  func.func @collapse(%arg0: memref<8x6xf32>) -> memref<?xf32> {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x6xf32> into memref<48xf32>
    %cast = memref.cast %collapse_shape : memref<48xf32> to memref<?xf32>
    return %cast : memref<?xf32>
  }
  func.func @metadata(%arg0: memref<?x6xf32>) -> (index, index, index, index, index) {
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    %c0 = arith.constant 0 : index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x6xf32> -> memref<f32>, index, index, index, index, index
    return %c0, %sizes#0, %c6, %c6, %c2 : index, index, index, index, index
  }
  func.func @accesses(%arg0: memref<4xi32>, %arg1: index, %arg2: i32) {
    %0 = memref.atomic_rmw addi %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32
    memref.prefetch %arg0[%arg1], read, locality<0>, data : memref<4xi32>
    memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg0[%arg1] : memref<4xi32>, memref<4xi32>, memref<4xi32>
    memref.dma_wait %arg0[%arg1], %arg1 : memref<4xi32>
    return
  }
}
