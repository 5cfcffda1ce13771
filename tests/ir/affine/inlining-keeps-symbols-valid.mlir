// flags: --inline
func.func private @takes_symbol(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n { affine.store %x, %m[%i] : memref<?xf32> }
  return
}
func.func private @makes_symbol(%m: memref<?xf32>, %cell: memref<index>, %x: f32) {
  %n = memref.load %cell[] : memref<index>
  affine.store %x, %m[symbol(%n)] : memref<?xf32>
  return
}
func.func @f(%m: memref<?xf32>, %cell: memref<index>, %n: index, %x: f32) {
  func.call @makes_symbol(%m, %cell, %x) : (memref<?xf32>, memref<index>, f32) -> ()
  affine.for %i = 0 to 8 {
    func.call @takes_symbol(%m, %n, %x) : (memref<?xf32>, index, f32) -> ()
    func.call @takes_symbol(%m, %i, %x) : (memref<?xf32>, index, f32) -> ()
    func.call @makes_symbol(%m, %cell, %x) : (memref<?xf32>, memref<index>, f32) -> ()
  }
  return
}
// unlike MLIR (stronger): it inlines no loop into another, even if its bound would still be a symbol.
// ----- output -----
module {
  func.func private @takes_symbol(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to %arg1 {
      affine.store %arg2, %arg0[%arg3] : memref<?xf32>
    }
    return
  }
  func.func private @makes_symbol(%arg0: memref<?xf32>, %arg1: memref<index>, %arg2: f32) {
    %0 = memref.load %arg1[] : memref<index>
    affine.store %arg2, %arg0[symbol(%0)] : memref<?xf32>
    return
  }
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<index>, %arg2: index, %arg3: f32) {
    %0 = memref.load %arg1[] : memref<index>
    affine.store %arg3, %arg0[symbol(%0)] : memref<?xf32>
    affine.for %arg4 = 0 to 8 {
      affine.for %arg5 = 0 to %arg2 {
        affine.store %arg3, %arg0[%arg5] : memref<?xf32>
      }
      func.call @takes_symbol(%arg0, %arg4, %arg3) : (memref<?xf32>, index, f32) -> ()
      func.call @makes_symbol(%arg0, %arg1, %arg3) : (memref<?xf32>, memref<index>, f32) -> ()
    }
    return
  }
}
