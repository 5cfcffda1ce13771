// command: run
func.func @main() -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
