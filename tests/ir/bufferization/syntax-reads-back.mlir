func.func private @declared(tensor<?xf32> {bufferization.access = "read-write"})
func.func @f(%t: tensor<?xf32> {bufferization.writable = true}, %m: memref<?xf32>, %n: index, %c: i1) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.dealloc_tensor %1 : tensor<?xf32>
  %2 = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %3 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %4 = bufferization.materialize_in_destination %t in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %5 = bufferization.clone %m {bufferization.manual_deallocation} : memref<?xf32> to memref<4xf32>
  %6 = bufferization.dealloc (%m, %5 : memref<?xf32>, memref<4xf32>) if (%c, %c) retain (%m : memref<?xf32>)
  bufferization.dealloc
  return
}
// ----- output -----
module {
  func.func private @declared(tensor<?xf32> {bufferization.access = "read-write"})
  func.func @f(%arg0: tensor<?xf32> {bufferization.writable = true}, %arg1: memref<?xf32>, %arg2: index, %arg3: i1) {
    %0 = bufferization.alloc_tensor(%arg2) size_hint=%arg2 {memory_space = 1 : i64} : tensor<?xf32>
    %1 = bufferization.alloc_tensor() copy(%arg0) : tensor<?xf32>
    bufferization.dealloc_tensor %1 : tensor<?xf32>
    %2 = bufferization.to_tensor %arg1 restrict writable : memref<?xf32> to tensor<?xf32>
    %3 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
    %4 = bufferization.materialize_in_destination %arg0 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    bufferization.materialize_in_destination %arg0 in restrict writable %arg1 : (tensor<?xf32>, memref<?xf32>) -> ()
    %5 = bufferization.clone %arg1 {bufferization.manual_deallocation} : memref<?xf32> to memref<4xf32>
    %6 = bufferization.dealloc (%arg1, %5 : memref<?xf32>, memref<4xf32>) if (%arg3, %arg3) retain (%arg1 : memref<?xf32>)
    bufferization.dealloc
    return
  }
}
