// command: run
// flags: --arg [1,2,3,4,5,6] --arg [1.5]
func.func @main(%m: memref<6xi8>, %f: memref<1xf32>) -> (i8, i8, f32, memref<6xi8>, memref<1xf32>, memref<5xi8, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %minus = arith.constant -1 : i8
  %two = arith.constant 2.0 : f32
  %a = memref.atomic_rmw maxu %minus, %m[%c0] : (i8, memref<6xi8>) -> i8
  %b = memref.atomic_rmw maxs %minus, %m[%c1] : (i8, memref<6xi8>) -> i8
  %c = memref.atomic_rmw mulf %two, %f[%c0] : (f32, memref<1xf32>) -> f32
  %d = memref.generic_atomic_rmw %m[%c3] : memref<6xi8> {
  ^bb0(%old: i8):
    %square = arith.muli %old, %old : i8
    memref.atomic_yield %square : i8
  }
  %near = memref.alloc() : memref<4xi8, 1>
  memref.alloca_scope {
    %tag = memref.alloca() : memref<i32>
    memref.prefetch %m[%c0], read, locality<3>, data : memref<6xi8>
    // Runs of two elements, which start three apart.
    memref.dma_start %m[%c0], %near[%c0], %c4, %tag[], %c3, %c2 : memref<6xi8>, memref<4xi8, 1>, memref<i32>
    memref.dma_wait %tag[], %c4 : memref<i32>
  }
  %longer = memref.realloc %near : memref<4xi8, 1> to memref<5xi8, 1>
  return %a, %d, %c, %m, %f, %longer : i8, i8, f32, memref<6xi8>, memref<1xf32>, memref<5xi8, 1>
}
// ----- output -----
1
4
1.500000e+00
[-1, 2, 3, 16, 5, 6]
[3.000000e+00]
[-1, 2, 16, 5, poison]
