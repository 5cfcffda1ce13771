// command: run
// status: 1
func.func @main() {
  %m = memref.alloca() : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}
// ----- errors -----
<stdin>:5:3: error: 'memref.dealloc' frees memory that is not on the heap
  memref.dealloc %m : memref<i32>
  ^
<stdin>:4:8: note: the memory was allocated here
  %m = memref.alloca() : memref<i32>
       ^
