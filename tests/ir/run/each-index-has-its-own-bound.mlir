// command: run
// status: 1
func.func @main() -> f32 {
  %c0 = index.constant 0
  %c3 = index.constant 3
  %m = memref.alloc(%c3) : memref<2x?xf32>
  %v = memref.load %m[%c0, %c3] : memref<2x?xf32>
  return %v : f32
}
// ----- errors -----
<stdin>:7:8: error: 'memref.load' is out of bounds: index 3 in dimension 1, whose size is 3
  %v = memref.load %m[%c0, %c3] : memref<2x?xf32>
       ^
