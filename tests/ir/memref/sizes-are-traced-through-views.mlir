// flags: --canonicalize
func.func @subview(%m: memref<8x8xf32>, %i: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %v = memref.subview %m[%i, 0] [1, %n] [1, 1] : memref<8x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %size = memref.dim %v, %c0 : memref<?xf32, strided<[1], offset: ?>>
  return %size : index
}
func.func @reshape(%m: memref<?xf32>, %shape: memref<2xi32>, %x: i32) -> index {
  %c1 = arith.constant 1 : index
  %v = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  memref.store %x, %shape[%c1] : memref<2xi32>
  %size = memref.dim %v, %c1 : memref<?x?xf32>
  return %size : index
}
// ----- output -----
module {
  func.func @subview(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) -> index {
    return %arg2 : index
  }
  func.func @reshape(%arg0: memref<?xf32>, %arg1: memref<2xi32>, %arg2: i32) -> index {
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg1[%c1] : memref<2xi32>
    %1 = arith.index_cast %0 : i32 to index
    memref.store %arg2, %arg1[%c1] : memref<2xi32>
    return %1 : index
  }
}
