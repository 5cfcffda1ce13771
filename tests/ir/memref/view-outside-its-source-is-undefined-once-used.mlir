// command: run
// status: 1
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xi8>
  %v = memref.subview %m[0, %c3] [1, 2] [1, 1] : memref<4x4xi8> to memref<2xi8, strided<[1], offset: ?>>
  %x = memref.load %v[%c0] : memref<2xi8, strided<[1], offset: ?>>
  return %x : i8
}
// ----- errors -----
<stdin>:8:8: error: 'memref.load' reads through a view that reaches outside its source
  %x = memref.load %v[%c0] : memref<2xi8, strided<[1], offset: ?>>
       ^
<stdin>:7:8: note: the view was made here
  %v = memref.subview %m[0, %c3] [1, 2] [1, 1] : memref<4x4xi8> to memref<2xi8, strided<[1], offset: ?>>
       ^
<stdin>:6:8: note: the memory was allocated here
  %m = memref.alloc() : memref<4x4xi8>
       ^
