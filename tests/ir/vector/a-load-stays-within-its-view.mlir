// command: run
// status: 1
func.func @main() {
  %zero = arith.constant 0 : index
  %m = memref.alloca() : memref<4x4xi32>
  %part = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1]>>
  %0 = vector.load %m[%zero, %zero] : memref<4x4xi32>, vector<6xi32>
  %1 = vector.load %part[%zero, %zero] : memref<2x2xi32, strided<[4, 1]>>, vector<3xi32>
  return
}
// ----- errors -----
<stdin>:8:8: error: 'vector.load' is out of bounds: index 2 in dimension 1, whose size is 2
  %1 = vector.load %part[%zero, %zero] : memref<2x2xi32, strided<[4, 1]>>, vector<3xi32>
       ^
