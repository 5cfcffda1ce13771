// command: run
// status: 1
func.func @leak() -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  return %m : memref<i32>
}
func.func @main() -> i32 {
  %m = call @leak() : () -> memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
// ----- errors -----
<stdin>:9:8: error: 'memref.load' reads stack memory whose scope has ended
  %v = memref.load %m[] : memref<i32>
       ^
<stdin>:4:8: note: the memory was allocated here
  %m = memref.alloca() : memref<i32>
       ^
