// command: run
// status: 1
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %v = memref.alloca_scope -> memref<4xi8> {
    %m = memref.alloca() : memref<2x2xi8>
    %flat = memref.collapse_shape %m [[0, 1]] : memref<2x2xi8> into memref<4xi8>
    memref.alloca_scope.return %flat : memref<4xi8>
  }
  %x = memref.load %v[%c0] : memref<4xi8>
  return %x : i8
}
// ----- errors -----
<stdin>:10:8: error: 'memref.load' reads stack memory whose scope has ended
  %x = memref.load %v[%c0] : memref<4xi8>
       ^
<stdin>:6:10: note: the memory was allocated here
    %m = memref.alloca() : memref<2x2xi8>
         ^
