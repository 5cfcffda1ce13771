// command: run
// flags: --check-leaks --arg [1,2]
// status: 1
func.func @main(%given: memref<2xi32>) -> memref<2xi32> {
  %lost = memref.alloc() : memref<i32>
  affine.for %i = 0 to 300 {
    %collected = memref.alloc() : memref<4096xi64>
  }
  %freed = memref.alloc() : memref<i32>
  memref.dealloc %freed : memref<i32>
  %returned = memref.alloc() : memref<1x2xi32>
  %view = memref.collapse_shape %returned [[0, 1]] : memref<1x2xi32> into memref<2xi32>
  return %view : memref<2xi32>
}
// ----- errors -----
<stdin>:5:11: error: 'memref.alloc' allocates memory that is never freed
  %lost = memref.alloc() : memref<i32>
          ^
<stdin>:7:18: error: 'memref.alloc' allocates memory that is never freed, 300 times
    %collected = memref.alloc() : memref<4096xi64>
                 ^
