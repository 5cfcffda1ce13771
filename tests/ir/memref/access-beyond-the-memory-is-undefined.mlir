// command: run
// status: 1
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xi8>
  %v = memref.reinterpret_cast %m to offset: [4], sizes: [1], strides: [1] : memref<4xi8> to memref<1xi8, strided<[1], offset: 4>>
  %x = memref.load %v[%c0] : memref<1xi8, strided<[1], offset: 4>>
  return %x : i8
}
// ----- errors -----
<stdin>:7:8: error: 'memref.load' reads outside the memory under its view
  %x = memref.load %v[%c0] : memref<1xi8, strided<[1], offset: 4>>
       ^
<stdin>:6:8: note: the view was made here
  %v = memref.reinterpret_cast %m to offset: [4], sizes: [1], strides: [1] : memref<4xi8> to memref<1xi8, strided<[1], offset: 4>>
       ^
<stdin>:5:8: note: the memory was allocated here
  %m = memref.alloc() : memref<4xi8>
       ^
