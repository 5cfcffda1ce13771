// command: run
// flags: --convert-bufferization-to-memref --check-leaks
func.func @main() -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %twice = memref.alloc() : memref<4xf32>
  %kept = memref.alloc() : memref<4xf32>
  %unowned = memref.alloc() : memref<4xf32>
  %part = memref.subview %twice[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  %owns:2 = bufferization.dealloc (%twice, %part, %twice, %kept, %unowned : memref<4xf32>, memref<2xf32, strided<[1], offset: 1>>, memref<4xf32>, memref<4xf32>, memref<4xf32>)
      if (%false, %true, %true, %true, %false) retain (%kept, %unowned : memref<4xf32>, memref<4xf32>)
  bufferization.dealloc (%kept : memref<4xf32>) if (%owns#0)
  memref.dealloc %unowned : memref<4xf32>
  return %owns#0, %owns#1 : i1, i1
}
// ----- output -----
1
0
