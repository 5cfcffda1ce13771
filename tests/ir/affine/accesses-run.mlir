// command: run
func.func @main() -> (memref<3x4xindex>, vector<2x2xindex>, memref<4xindex, 1>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<3x4xindex>
  %fast = memref.alloc() : memref<4xindex, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 12 { affine.store %i, %m[%i floordiv 4, %i mod 4] : memref<3x4xindex> }
  affine.dma_start %m[1, 2], %fast[0], %tag[0], %c4, %c4, %c2 : memref<3x4xindex>, memref<4xindex, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  affine.prefetch %m[99, 0], read, locality<0>, data : memref<3x4xindex>
  %v = affine.vector_load %m[1, 1] : memref<3x4xindex>, vector<2x2xindex>
  affine.vector_store %v, %m[0, %c2] : memref<3x4xindex>, vector<2x2xindex>
  return %m, %v, %fast : memref<3x4xindex>, vector<2x2xindex>, memref<4xindex, 1>
}
// ----- output -----
[[0, 1, 5, 6], [4, 5, 9, 10], [8, 9, 10, 11]]
[[5, 6], [9, 10]]
[6, 7, 10, 11]
