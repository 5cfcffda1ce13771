// command: run
// status: 1
func.func @main() -> i8 {
  %true = arith.constant true
  %m = memref.alloc() : memref<i8>
  bufferization.dealloc (%m : memref<i8>) if (%true)
  %0 = memref.load %m[] : memref<i8>
  return %0 : i8
}
// ----- errors -----
<stdin>:7:8: error: 'memref.load' reads memory that has been freed
  %0 = memref.load %m[] : memref<i8>
       ^
<stdin>:6:3: note: the memory was freed here
  bufferization.dealloc (%m : memref<i8>) if (%true)
  ^
<stdin>:5:8: note: the memory was allocated here
  %m = memref.alloc() : memref<i8>
       ^
