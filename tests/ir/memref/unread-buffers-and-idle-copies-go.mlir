// flags: --canonicalize
func.func @f(%x: i8, %holder: memref<memref<i8>>, %none: memref<0xi8>, %some: memref<?xi8>) {
  %unread = memref.alloc() : memref<i8>
  memref.store %x, %unread[] : memref<i8>
  memref.dealloc %unread : memref<i8>
  %escapes = memref.alloc() : memref<i8>
  memref.store %escapes, %holder[] : memref<memref<i8>>
  memref.copy %some, %some : memref<?xi8> to memref<?xi8>
  memref.copy %none, %some : memref<0xi8> to memref<?xi8>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: memref<memref<i8>>, %arg2: memref<0xi8>, %arg3: memref<?xi8>) {
    %alloc = memref.alloc() : memref<i8>
    memref.store %alloc, %arg1[] : memref<memref<i8>>
    return
  }
}
