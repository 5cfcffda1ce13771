// command: run
// status: 1
func.func @main() {
  %n = index.constant 4000000000
  %m = memref.alloc(%n, %n, %n) : memref<?x?x?xi8>
  return
}
// ----- errors -----
<stdin>:5:8: error: 'memref.alloc' makes an array that does not fit in memory
  %m = memref.alloc(%n, %n, %n) : memref<?x?x?xi8>
       ^
