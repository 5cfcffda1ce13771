// flags: --canonicalize
func.func private @use(memref<i8>)
func.func @f(%m: memref<i8>) -> i8 {
  %x = memref.alloca_scope -> i8 {
    %loaded = memref.load %m[] : memref<i8>
    memref.alloca_scope.return %loaded : i8
  }
  memref.alloca_scope {
    %early = memref.alloca() : memref<i8>
    func.call @use(%early) : (memref<i8>) -> ()
  }
  call @use(%m) : (memref<i8>) -> ()
  memref.alloca_scope {
    %last = memref.alloca() : memref<i8>
    func.call @use(%last) : (memref<i8>) -> ()
  }
  return %x : i8
}
// ----- output -----
module {
  func.func private @use(memref<i8>)
  func.func @f(%arg0: memref<i8>) -> i8 {
    %0 = memref.load %arg0[] : memref<i8>
    memref.alloca_scope  {
      %alloca_0 = memref.alloca() : memref<i8>
      func.call @use(%alloca_0) : (memref<i8>) -> ()
    }
    call @use(%arg0) : (memref<i8>) -> ()
    %alloca = memref.alloca() : memref<i8>
    call @use(%alloca) : (memref<i8>) -> ()
    return %0 : i8
  }
}
