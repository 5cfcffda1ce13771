// command: run
// status: 1
func.func @main() -> i8 {
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<8xi8>
  %v = memref.subview %m[0] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1]>>
  %x = memref.load %v[%c2] : memref<2xi8, strided<[1]>>
  return %x : i8
}
// ----- errors -----
<stdin>:7:8: error: 'memref.load' is out of bounds: index 2 in dimension 0, whose size is 2
  %x = memref.load %v[%c2] : memref<2xi8, strided<[1]>>
       ^
