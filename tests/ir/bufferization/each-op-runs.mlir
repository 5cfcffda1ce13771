// command: run
func.func @main() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>, i1, i1, i8) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %nine = arith.constant 9 : i8
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  %strided = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8, strided<[3], offset: 1>>
  %m = bufferization.clone %strided : memref<2xi8, strided<[3], offset: 1>> to memref<2xi8>
  %before = bufferization.to_tensor %m : memref<2xi8> to tensor<2xi8>
  memref.store %nine, %m[%c0] : memref<2xi8>
  %after = bufferization.to_tensor %m : memref<2xi8> to tensor<2xi8>
  %other = memref.alloc() : memref<2xi8>
  bufferization.materialize_in_destination %after in writable %other : (tensor<2xi8>, memref<2xi8>) -> ()
  %stored = bufferization.to_tensor %other : memref<2xi8> to tensor<2xi8>
  %blank = bufferization.alloc_tensor(%c3) : tensor<?xi8>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<2xi8>
  %placed = bufferization.materialize_in_destination %after in %copy : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %view = memref.cast %m : memref<2xi8> to memref<?xi8>
  %owned:2 = bufferization.dealloc (%m, %other, %other : memref<2xi8>, memref<2xi8>, memref<2xi8>) if (%true, %true, %true)
      retain (%view, %strided : memref<?xi8>, memref<2xi8, strided<[3], offset: 1>>)
  %alive = memref.load %m[%c0] : memref<2xi8>
  return %before, %after, %stored, %blank, %placed, %owned#0, %owned#1, %alive
      : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<?xi8>, tensor<2xi8>, i1, i1, i8
}
// ----- output -----
[1, 2]
[9, 2]
[9, 2]
[poison, poison, poison]
[9, 2]
1
0
9
