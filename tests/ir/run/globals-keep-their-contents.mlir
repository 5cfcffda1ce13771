// command: run
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
memref.global "private" @copy : memref<3xi32> = uninitialized
func.func @fill() {
  %primes = memref.get_global @primes : memref<3xi32>
  %copy = memref.get_global @copy : memref<3xi32>
  memref.copy %primes, %copy : memref<3xi32> to memref<3xi32>
  return
}
func.func @main() -> (memref<?xi32>, index) {
  call @fill() : () -> ()
  %copy = memref.get_global @copy : memref<3xi32>
  %open = memref.cast %copy : memref<3xi32> to memref<?xi32>
  %c0 = index.constant 0
  %size = memref.dim %open, %c0 : memref<?xi32>
  return %open, %size : memref<?xi32>, index
}
// ----- output -----
[2, 3, 5]
3
