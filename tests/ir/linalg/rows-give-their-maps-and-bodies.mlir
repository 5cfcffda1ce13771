// flags: --linalg-generalize-named-ops
func.func @f(%a: memref<1x?x2xi8>, %w: memref<3x2xi8>, %o: memref<1x?x2xi32>, %bits: memref<4xi1>, %bit: memref<i1>, %z: memref<4xcomplex<f32>>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%a, %w : memref<1x?x2xi8>, memref<3x2xi8>) outs(%o : memref<1x?x2xi32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<1x?x2xi8>) outs(%o : memref<1x?x2xi32>)
  linalg.dot ins(%bits, %bits : memref<4xi1>, memref<4xi1>) outs(%bit : memref<i1>)
  linalg.mul ins(%z, %z : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<4xcomplex<f32>>)
  return
}
// ----- output -----
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 3, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map4 = affine_map<(d0) -> (d0)>
#map5 = affine_map<(d0) -> ()>
module {
  func.func @f(%arg0: memref<1x?x2xi8>, %arg1: memref<3x2xi8>, %arg2: memref<1x?x2xi32>, %arg3: memref<4xi1>, %arg4: memref<i1>, %arg5: memref<4xcomplex<f32>>) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : memref<1x?x2xi8>, memref<3x2xi8>) outs(%arg2 : memref<1x?x2xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %0 = arith.extsi %in : i8 to i32
      %1 = arith.extsi %in_0 : i8 to i32
      %2 = arith.muli %0, %1 : i32
      %3 = arith.addi %out, %2 : i32
      linalg.yield %3 : i32
    }
    linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : memref<1x?x2xi8>) outs(%arg2 : memref<1x?x2xi32>) {
    ^bb0(%in: i8, %out: i32):
      %0 = arith.extui %in : i8 to i32
      linalg.yield %0 : i32
    }
    linalg.generic {indexing_maps = [#map4, #map4, #map5], iterator_types = ["reduction"]} ins(%arg3, %arg3 : memref<4xi1>, memref<4xi1>) outs(%arg4 : memref<i1>) {
    ^bb0(%in: i1, %in_0: i1, %out: i1):
      %0 = arith.andi %in, %in_0 : i1
      %1 = arith.ori %out, %0 : i1
      linalg.yield %1 : i1
    }
    linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel"]} ins(%arg5, %arg5 : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%arg5 : memref<4xcomplex<f32>>) {
    ^bb0(%in: complex<f32>, %in_0: complex<f32>, %out: complex<f32>):
      %0 = complex.mul %in, %in_0 : complex<f32>
      linalg.yield %0 : complex<f32>
    }
    return
  }
}
