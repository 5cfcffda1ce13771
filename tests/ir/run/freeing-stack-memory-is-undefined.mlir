// command: run
func.func @main() {
  %m = memref.alloca() : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}
