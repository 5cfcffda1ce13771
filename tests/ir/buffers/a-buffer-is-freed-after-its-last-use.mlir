// flags: --buffer-deallocation-pipeline
func.func private @use(memref<4xf32>)
func.func private @make() -> memref<4xf32>
func.func @f(%n: index, %c: i1) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %whole = memref.alloc() : memref<2x2xf32>
  %view = memref.collapse_shape %whole [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %made = call @make() : () -> memref<4xf32>
  %kept = memref.alloc() : memref<4xf32>
  call @use(%view) : (memref<4xf32>) -> ()
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %kept) -> memref<4xf32> {
    %turn = memref.alloc() : memref<4xf32>
    memref.copy %made, %turn : memref<4xf32> to memref<4xf32>
    memref.copy %turn, %x : memref<4xf32> to memref<4xf32>
    scf.yield %x : memref<4xf32>
  }
  call @use(%r) : (memref<4xf32>) -> ()
  return %r : memref<4xf32>
}
// unlike MLIR (stronger): a buffer is freed at once, not at the end of its block
// ----- output -----
module {
  func.func private @use(memref<4xf32>)
  func.func private @make() -> memref<4xf32>
  func.func @f(%arg0: index, %arg1: i1) -> memref<4xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<2x2xf32>
    %collapse_shape = memref.collapse_shape %alloc [[0, 1]] : memref<2x2xf32> into memref<4xf32>
    %0 = call @make() : () -> memref<4xf32>
    %alloc_0 = memref.alloc() : memref<4xf32>
    call @use(%collapse_shape) : (memref<4xf32>) -> ()
    memref.dealloc %alloc : memref<2x2xf32>
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      %alloc_1 = memref.alloc() : memref<4xf32>
      memref.copy %0, %alloc_1 : memref<4xf32> to memref<4xf32>
      memref.copy %alloc_1, %alloc_0 : memref<4xf32> to memref<4xf32>
      memref.dealloc %alloc_1 : memref<4xf32>
    }
    memref.dealloc %0 : memref<4xf32>
    call @use(%alloc_0) : (memref<4xf32>) -> ()
    return %alloc_0 : memref<4xf32>
  }
}
