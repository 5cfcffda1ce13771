// command: run
func.func @main() -> f32 {
  %c0 = index.constant 0
  %c3 = index.constant 3
  %m = memref.alloc(%c3) : memref<2x?xf32>
  %v = memref.load %m[%c0, %c3] : memref<2x?xf32>
  return %v : f32
}
