// command: run
func.func @leak() -> memref<i32> {
  %m = memref.alloca() : memref<i32>
  return %m : memref<i32>
}
func.func @main() -> i32 {
  %m = call @leak() : () -> memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
