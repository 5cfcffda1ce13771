// command: run
// status: 1
func.func @main() -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
// ----- errors -----
<stdin>:6:8: error: 'memref.load' reads memory that has been freed
  %v = memref.load %m[] : memref<i32>
       ^
<stdin>:5:3: note: the memory was freed here
  memref.dealloc %m : memref<i32>
  ^
<stdin>:4:8: note: the memory was allocated here
  %m = memref.alloc() : memref<i32>
       ^
