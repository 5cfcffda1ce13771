// flags: --mlir-print-local-scope
func.func @maps(%a: index, %n: index) -> (index, index, index) {
  %0 = affine.apply affine_map<(i)[n] -> (i * 4 + n)>(%a)[%n] {note}
  %1 = affine.min affine_map<(i) -> (i, 8)>(%0)
  %2 = affine.max affine_map<()[n] -> (0, n)>()[%1]
  %3:3 = affine.delinearize_index %2 into (%n, 4) : index, index, index
  %4 = affine.linearize_index disjoint [%3#1, %3#2] by (%n, 4) : index
  %5 = affine.linearize_index [%a, %3#0] by (7) : index
  return %2, %4, %5 : index, index, index
}
func.func @control(%n: index, %x: f32) {
  affine.for %i loc("counter") = -2 to %n step 3 {
    %r = affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<()[n] -> (n, 9)>()[%n] iter_args(%s = %x) -> f32 {
      %t = affine.if affine_set<(i, j) : (i - j >= 0, j mod 2 == 0)>(%i, %j) -> f32 {
        affine.yield %s : f32
      } else {
        affine.yield %x : f32
      }
      affine.yield %t : f32
    } {note}
    affine.if affine_set<()[n] : (n == 0)>()[%n] {}
  }
  %sum = affine.parallel (%i, %j) = (0, max(symbol(%n), 1)) to (min(8, symbol(%n)), 6) step (1, 2) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  return
}
func.func @memory(%m: memref<8x?xf32>, %fast: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    %0 = affine.load %m[%i, symbol(%n) - %i] : memref<8x?xf32>
    affine.store %0, %fast[%i floordiv 2] : memref<8xf32, 1>
    %1 = affine.vector_load %m[%i, 0] : memref<8x?xf32>, vector<4xf32>
    affine.vector_store %1, %fast[4] : memref<8xf32, 1>, vector<4xf32>
    affine.prefetch %m[%i + 1, 0], read, locality<3>, data : memref<8x?xf32>
    affine.dma_start %m[%i, 0], %fast[0], %tag[0], %n, : memref<8x?xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_start %m[%i, 0], %fast[0], %tag[0], %n, %n, %n : memref<8x?xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}
// ----- output -----
module {
  func.func @maps(%arg0: index, %arg1: index) -> (index, index, index) {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%arg0)[%arg1] {note}
    %1 = affine.min affine_map<(d0) -> (d0, 8)>(%0)
    %2 = affine.max affine_map<()[s0] -> (0, s0)>()[%1]
    %3:3 = affine.delinearize_index %2 into (%arg1, 4) : index, index, index
    %4 = affine.linearize_index disjoint [%3#1, %3#2] by (%arg1, 4) : index
    %5 = affine.linearize_index [%arg0, %3#0] by (7) : index
    return %2, %4, %5 : index, index, index
  }
  func.func @control(%arg0: index, %arg1: f32) {
    affine.for %arg2 = -2 to %arg0 step 3 {
      %1 = affine.for %arg3 = max affine_map<(d0) -> (d0, 0)>(%arg2) to min affine_map<()[s0] -> (s0, 9)>()[%arg0] iter_args(%arg4 = %arg1) -> (f32) {
        %2 = affine.if affine_set<(d0, d1) : (d0 - d1 >= 0, d1 mod 2 == 0)>(%arg2, %arg3) -> f32 {
          affine.yield %arg4 : f32
        } else {
          affine.yield %arg1 : f32
        }
        affine.yield %2 : f32
      } {note}
      affine.if affine_set<()[s0] : (s0 == 0)>()[%arg0] {
      }
    }
    %0 = affine.parallel (%arg2, %arg3) = (0, max(symbol(%arg0), 1)) to (min(8, symbol(%arg0)), 6) step (1, 2) reduce ("addf") -> (f32) {
      affine.yield %arg1 : f32
    }
    return
  }
  func.func @memory(%arg0: memref<8x?xf32>, %arg1: memref<8xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
    affine.for %arg4 = 0 to 8 {
      %0 = affine.load %arg0[%arg4, -%arg4 + symbol(%arg3)] : memref<8x?xf32>
      affine.store %0, %arg1[%arg4 floordiv 2] : memref<8xf32, 1>
      %1 = affine.vector_load %arg0[%arg4, 0] : memref<8x?xf32>, vector<4xf32>
      affine.vector_store %1, %arg1[4] : memref<8xf32, 1>, vector<4xf32>
      affine.prefetch %arg0[%arg4 + 1, 0], read, locality<3>, data : memref<8x?xf32>
      affine.dma_start %arg0[%arg4, 0], %arg1[0], %arg2[0], %arg3 : memref<8x?xf32>, memref<8xf32, 1>, memref<1xi32>
      affine.dma_start %arg0[%arg4, 0], %arg1[0], %arg2[0], %arg3, %arg3, %arg3 : memref<8x?xf32>, memref<8xf32, 1>, memref<1xi32>
      affine.dma_wait %arg2[0], %arg3 : memref<1xi32>
    }
    return
  }
}
