// flags: --buffer-deallocation-pipeline=private-function-dynamic-ownership
func.func private @use(memref<4xf32>)
func.func private @same(%x: memref<4xf32>) -> memref<4xf32> {
  return %x : memref<4xf32>
}
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %r = call @same(%a) : (memref<4xf32>) -> memref<4xf32>
  call @use(%r) : (memref<4xf32>) -> ()
  return
}
// unlike MLIR (stronger): the signature gets no flag
// ----- output -----
module {
  func.func private @use(memref<4xf32>)
  func.func private @same(%arg0: memref<4xf32>) -> memref<4xf32> {
    return %arg0 : memref<4xf32>
  }
  func.func @f() {
    %alloc = memref.alloc() : memref<4xf32>
    %0 = call @same(%alloc) : (memref<4xf32>) -> memref<4xf32>
    call @use(%0) : (memref<4xf32>) -> ()
    memref.dealloc %alloc : memref<4xf32>
    return
  }
}
