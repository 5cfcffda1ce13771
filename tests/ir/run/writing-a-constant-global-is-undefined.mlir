// command: run
// status: 1
memref.global constant @one : memref<i32> = dense<1>
func.func @main() {
  %m = memref.get_global @one : memref<i32>
  memref.copy %m, %m : memref<i32> to memref<i32>
  return
}
// ----- errors -----
<stdin>:6:3: error: 'memref.copy' writes constant memory
  memref.copy %m, %m : memref<i32> to memref<i32>
  ^
<stdin>:5:8: note: the memory was allocated here
  %m = memref.get_global @one : memref<i32>
       ^
