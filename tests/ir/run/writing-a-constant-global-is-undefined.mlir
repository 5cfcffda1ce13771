// command: run
memref.global constant @one : memref<i32> = dense<1>
func.func @main() {
  %m = memref.get_global @one : memref<i32>
  memref.copy %m, %m : memref<i32> to memref<i32>
  return
}
