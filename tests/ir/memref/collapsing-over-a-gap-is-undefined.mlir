// command: run
// status: 1
func.func @main() -> i8 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<4x4xi8>
  %left = memref.subview %m[0, 0] [4, %c2] [1, 1] : memref<4x4xi8> to memref<4x?xi8, strided<[4, 1]>>
  %v = memref.collapse_shape %left [[0, 1]] : memref<4x?xi8, strided<[4, 1]>> into memref<?xi8, strided<[?]>>
  %x = memref.load %v[%c1] : memref<?xi8, strided<[?]>>
  return %x : i8
}
// ----- errors -----
<stdin>:9:8: error: 'memref.load' reads through a view that reaches outside its source
  %x = memref.load %v[%c1] : memref<?xi8, strided<[?]>>
       ^
<stdin>:8:8: note: the view was made here
  %v = memref.collapse_shape %left [[0, 1]] : memref<4x?xi8, strided<[4, 1]>> into memref<?xi8, strided<[?]>>
       ^
<stdin>:6:8: note: the memory was allocated here
  %m = memref.alloc() : memref<4x4xi8>
       ^
