// flags: --lower-affine
func.func @f(%m: memref<?xf32>, %tag: memref<1xi32>, %i: index, %n: index) {
  %0 = affine.load %m[%i mod 4] : memref<?xf32>
  affine.store %0, %m[%i] : memref<?xf32>
  %1 = affine.vector_load %m[%i * 4] : memref<?xf32>, vector<4xf32>
  affine.vector_store %1, %m[%i] : memref<?xf32>, vector<4xf32>
  affine.prefetch %m[%i], write, locality<1>, data : memref<?xf32>
  affine.dma_start %m[%i], %m[%n], %tag[0], %n, %i, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<1xi32>, %arg2: index, %arg3: index) {
    %c4 = arith.constant 4 : index
    %0 = arith.remsi %arg2, %c4 : index
    %c0 = arith.constant 0 : index
    %1 = arith.cmpi slt, %0, %c0 : index
    %2 = arith.addi %0, %c4 : index
    %3 = arith.select %1, %2, %0 : index
    %4 = memref.load %arg0[%3] : memref<?xf32>
    memref.store %4, %arg0[%arg2] : memref<?xf32>
    %c4_0 = arith.constant 4 : index
    %5 = arith.muli %arg2, %c4_0 overflow<nsw> : index
    %6 = vector.load %arg0[%5] : memref<?xf32>, vector<4xf32>
    vector.store %6, %arg0[%arg2] : memref<?xf32>, vector<4xf32>
    memref.prefetch %arg0[%arg2], write, locality<1>, data : memref<?xf32>
    %c0_1 = arith.constant 0 : index
    memref.dma_start %arg0[%arg2], %arg0[%arg3], %arg3, %arg1[%c0_1], %arg2, %arg2 : memref<?xf32>, memref<?xf32>, memref<1xi32>
    %c0_2 = arith.constant 0 : index
    memref.dma_wait %arg1[%c0_2], %arg3 : memref<1xi32>
    return
  }
}
