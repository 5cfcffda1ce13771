// command: run
func.func @main() {
  %n = index.constant 4000000000
  %m = memref.alloc(%n, %n, %n) : memref<?x?x?xi8>
  return
}
