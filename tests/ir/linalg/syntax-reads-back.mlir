#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @spelled(%t: tensor<2x?xf32>, %v: tensor<2xf32>, %m: memref<2x3xf32>, %n: memref<3x2xf32>) {
  %0 = linalg.generic {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"], doc = "last"}
      ins(%t : tensor<2x?xf32>) outs(%v : tensor<2xf32>) attrs = {note} {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<2xf32>
  %1 = linalg.map { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>)
  %2 = linalg.map ins(%v : tensor<2xf32>) outs(%v : tensor<2xf32>) (%x: f32, %y: f32) { linalg.yield %x : f32 }
  %3 = linalg.reduce { arith.subf } ins(%t : tensor<2x?xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  %4 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%t : tensor<2x?xf32>) dimensions = [1] {note}
  linalg.transpose ins(%m : memref<2x3xf32>) outs(%n : memref<3x2xf32>) permutation = [1, 0]
  return
}
func.func @named(%a: tensor<4x4xi8>, %c: tensor<4x4xi32>, %f: tensor<4x4xf32>, %image: memref<1x9x2xf32>, %window: memref<2xf32>, %pooled: memref<1x4x2xf32>) {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<4x4xi8>, tensor<4x4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : tensor<4x4xi8>, tensor<4x4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%f : tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.softmax dimension(1) ins(%f : tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%image, %window : memref<1x9x2xf32>, memref<2xf32>) outs(%pooled : memref<1x4x2xf32>)
  return
}
func.func @tiles(%t: tensor<5x4xf32>, %p: tensor<4x?x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n] into %p : tensor<5x4xf32> -> tensor<4x?x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n] into %t : tensor<4x?x?xf32> -> tensor<5x4xf32>
  return
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map3 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @spelled(%arg0: tensor<2x?xf32>, %arg1: tensor<2xf32>, %arg2: memref<2x3xf32>, %arg3: memref<3x2xf32>) {
    %0 = linalg.generic {doc = "last", indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x?xf32>) outs(%arg1 : tensor<2xf32>) attrs =  {note} {
    ^bb0(%in: f32, %out: f32):
      %1 = linalg.index 1 : index
      linalg.yield %in : f32
    } -> tensor<2xf32>
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%arg1, %arg1 : tensor<2xf32>, tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
    %mapped_0 = linalg.map ins(%arg1 : tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
      (%in: f32, %init: f32) {
        linalg.yield %in : f32
      }
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<2x?xf32>) outs(%arg1 : tensor<2xf32>) dimensions = [1] 
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<2xf32>) outs(%arg0 : tensor<2x?xf32>) dimensions = [1]  {note}
    linalg.transpose ins(%arg2 : memref<2x3xf32>) outs(%arg3 : memref<3x2xf32>) permutation = [1, 0] 
    return
  }
  func.func @named(%arg0: tensor<4x4xi8>, %arg1: tensor<4x4xi32>, %arg2: tensor<4x4xf32>, %arg3: memref<1x9x2xf32>, %arg4: memref<2xf32>, %arg5: memref<1x4x2xf32>) {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg0 : tensor<4x4xi8>, tensor<4x4xi8>) outs(%arg1 : tensor<4x4xi32>) -> tensor<4x4xi32>
    %1 = linalg.matmul indexing_maps = [#map2, #map3, #map4] ins(%arg0, %arg0 : tensor<4x4xi8>, tensor<4x4xi8>) outs(%arg1 : tensor<4x4xi32>) -> tensor<4x4xi32>
    %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg2 : tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = linalg.softmax dimension(1) ins(%arg2 : tensor<4x4xf32>) outs(%arg2 : tensor<4x4xf32>) -> tensor<4x4xf32>
    linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%arg3, %arg4 : memref<1x9x2xf32>, memref<2xf32>) outs(%arg5 : memref<1x4x2xf32>)
    return
  }
  func.func @tiles(%arg0: tensor<5x4xf32>, %arg1: tensor<4x?x?xf32>, %arg2: f32, %arg3: index) {
    %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg3] into %arg1 : tensor<5x4xf32> -> tensor<4x?x?xf32>
    %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg3] into %arg0 : tensor<4x?x?xf32> -> tensor<5x4xf32>
    return
  }
}
