// flags: --verify-roundtrip
func.func @views(%m: memref<8x6xf32>, %any: memref<*xf32>, %bytes: memref<?xi8>, %shape: memref<2xi32>, %i: index) {
  %0 = memref.subview %m[%i, 1] [1, %i] [1, 2] {note} : memref<8x6xf32> to memref<?xf32, strided<[2], offset: ?>>
  %1 = memref.reinterpret_cast %any to offset: [3], sizes: [%i, 2], strides: [-1, %i] : memref<*xf32> to memref<?x2xf32, strided<[-1, ?], offset: 3>>
  %2 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<2x?xf64>
  %3 = memref.transpose %m (row, column) -> (column, row) : memref<8x6xf32> to memref<6x8xf32, strided<[1, 6]>>
  %4 = memref.collapse_shape %m [[0, 1]] : memref<8x6xf32> into memref<48xf32>
  %5 = memref.expand_shape %bytes [[0, 1]] output_shape [%i, 4] : memref<?xi8> into memref<?x4xi8>
  %6 = memref.reshape %any(%shape) : (memref<*xf32>, memref<2xi32>) -> memref<?x?xf32>
  %7 = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 3>
  %8 = memref.assume_alignment %m, 64 : memref<8x6xf32>
  %9:2 = memref.distinct_objects %m, %bytes : memref<8x6xf32>, memref<?xi8>
  return
}
func.func @metadata(%m: memref<?x6xf32, 1>, %any: memref<*xf32>) {
  %0 = memref.rank %any : memref<*xf32>
  %1 = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  %2:6 = memref.extract_strided_metadata %m : memref<?x6xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  return
}
func.func @others(%m: memref<?xi32>, %near: memref<4x4xi32, 1>, %tag: memref<i32>, %i: index, %x: i32) {
  %0 = memref.atomic_rmw maxu %x, %m[%i] : (i32, memref<?xi32>) -> i32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<?xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  } {note}
  memref.dma_start %m[%i], %near[%i, %i], %i, %tag[] : memref<?xi32>, memref<4x4xi32, 1>, memref<i32>
  memref.dma_start %near[%i, %i], %m[%i], %i, %tag[], %i, %i : memref<4x4xi32, 1>, memref<?xi32>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  memref.prefetch %m[%i], write, locality<2>, instr : memref<?xi32>
  memref.alloca_scope {
  }
  %2 = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %x : i32
  }
  %3 = memref.realloc %m(%i) {alignment = 8} : memref<?xi32> to memref<?xi32>
  return
}
// ----- output -----
module {
  func.func @views(%arg0: memref<8x6xf32>, %arg1: memref<*xf32>, %arg2: memref<?xi8>, %arg3: memref<2xi32>, %arg4: index) {
    %subview = memref.subview %arg0[%arg4, 1] [1, %arg4] [1, 2] {note} : memref<8x6xf32> to memref<?xf32, strided<[2], offset: ?>>
    %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [3], sizes: [%arg4, 2], strides: [-1, %arg4] : memref<*xf32> to memref<?x2xf32, strided<[-1, ?], offset: 3>>
    %view = memref.view %arg2[%arg4][%arg4] : memref<?xi8> to memref<2x?xf64>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<8x6xf32> to memref<6x8xf32, strided<[1, 6]>>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<8x6xf32> into memref<48xf32>
    %expand_shape = memref.expand_shape %arg2 [[0, 1]] output_shape [%arg4, 4] : memref<?xi8> into memref<?x4xi8>
    %reshape = memref.reshape %arg1(%arg3) : (memref<*xf32>, memref<2xi32>) -> memref<?x?xf32>
    %memspacecast = memref.memory_space_cast %arg1 : memref<*xf32> to memref<*xf32, 3>
    %assume_align = memref.assume_alignment %arg0, 64 : memref<8x6xf32>
    %0:2 = memref.distinct_objects %arg0, %arg2 : memref<8x6xf32>, memref<?xi8>
    return
  }
  func.func @metadata(%arg0: memref<?x6xf32, 1>, %arg1: memref<*xf32>) {
    %0 = memref.rank %arg1 : memref<*xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg1 : memref<*xf32> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x6xf32, 1> -> memref<f32, 1>, index, index, index, index, index
    return
  }
  func.func @others(%arg0: memref<?xi32>, %arg1: memref<4x4xi32, 1>, %arg2: memref<i32>, %arg3: index, %arg4: i32) {
    %0 = memref.atomic_rmw maxu %arg4, %arg0[%arg3] : (i32, memref<?xi32>) -> i32
    %1 = memref.generic_atomic_rmw %arg0[%arg3] : memref<?xi32> {
    ^bb0(%arg5: i32):
      memref.atomic_yield %arg5 : i32
    } {note}
    memref.dma_start %arg0[%arg3], %arg1[%arg3, %arg3], %arg3, %arg2[] : memref<?xi32>, memref<4x4xi32, 1>, memref<i32>
    memref.dma_start %arg1[%arg3, %arg3], %arg0[%arg3], %arg3, %arg2[], %arg3, %arg3 : memref<4x4xi32, 1>, memref<?xi32>, memref<i32>
    memref.dma_wait %arg2[], %arg3 : memref<i32>
    memref.prefetch %arg0[%arg3], write, locality<2>, instr : memref<?xi32>
    memref.alloca_scope  {
    }
    %2 = memref.alloca_scope  -> (i32) {
      memref.alloca_scope.return %arg4 : i32
    }
    %3 = memref.realloc %arg0(%arg3) {alignment = 8 : i64} : memref<?xi32> to memref<?xi32>
    return
  }
}
