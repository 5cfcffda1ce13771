// flags: --fold-memref-alias-ops --canonicalize
func.func @chain(%m: memref<8x?xf32>, %i: index, %j: index, %step: index) -> f32 {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<8x?xf32> into memref<?xf32>
  %1 = memref.subview %0[3] [12] [%step] : memref<?xf32> to memref<12xf32, strided<[?], offset: 3>>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [3, 4] : memref<12xf32, strided<[?], offset: 3>> into memref<3x4xf32, strided<[?, ?], offset: 3>>
  %x = memref.load %2[%i, %j] : memref<3x4xf32, strided<[?, ?], offset: 3>>
  return %x : f32
}
func.func @in_a_loop(%m: memref<8x8xf32>, %row: index, %x: f32) {
  %0 = memref.subview %m[%row, 1] [1, 4] [1, 2] : memref<8x8xf32> to memref<4xf32, strided<[2], offset: ?>>
  affine.for %i = 0 to 3 {
    affine.store %x, %0[%i + 1] : memref<4xf32, strided<[2], offset: ?>>
  }
  return
}
func.func @vectors(%m: memref<8x8xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<8x8xf32> to memref<8x8xf32, strided<[1, 8]>>
  %column = vector.transfer_read %0[%i, %i], %pad : memref<8x8xf32, strided<[1, 8]>>, vector<4xf32>
  %1 = memref.subview %m[2, 2] [6, 6] [1, 1] : memref<8x8xf32> to memref<6x6xf32, strided<[8, 1], offset: 18>>
  %2 = memref.subview %1[%i, 1] [1, 5] [1, 1] : memref<6x6xf32, strided<[8, 1], offset: 18>> to memref<5xf32, strided<[1], offset: ?>>
  vector.store %column, %2[%i] : memref<5xf32, strided<[1], offset: ?>>, vector<4xf32>
  vector.mask %mask { vector.transfer_write %column, %2[%i] {in_bounds = [true]} : vector<4xf32>, memref<5xf32, strided<[1], offset: ?>> } : vector<4xi1>
  return
}
// unlike MLIR (stronger): transposes and masked transfers are folded too
// ----- output -----
#map = affine_map<()[s0, s1, s2] -> ((s1 * 4 + s2) * s0 + 3)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<()[s0] -> (s0 + 2)>
#map3 = affine_map<()[s0] -> (s0 + 3)>
module {
  func.func @chain(%arg0: memref<8x?xf32>, %arg1: index, %arg2: index, %arg3: index) -> f32 {
    %c1 = arith.constant 1 : index
    %0 = affine.apply #map()[%arg3, %arg1, %arg2]
    %dim = memref.dim %arg0, %c1 : memref<8x?xf32>
    %1 = arith.remui %0, %dim : index
    %2 = arith.divui %0, %dim : index
    %3 = memref.load %arg0[%2, %1] : memref<8x?xf32>
    return %3 : f32
  }
  func.func @in_a_loop(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to 3 {
      affine.store %arg2, %arg0[symbol(%arg1), %arg3 * 2 + 3] : memref<8x8xf32>
    }
    return
  }
  func.func @vectors(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = #map1} : memref<8x8xf32>, vector<4xf32>
    %1 = affine.apply #map2()[%arg1]
    %2 = affine.apply #map3()[%arg1]
    vector.store %0, %arg0[%1, %2] : memref<8x8xf32>, vector<4xf32>
    %3 = affine.apply #map3()[%arg1]
    vector.mask %arg3 { vector.transfer_write %0, %arg0[%1, %3] {in_bounds = [true]} : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
    return
  }
}
