// flags: --canonicalize --check-semantics
#each = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
func.func @buffers(%m: memref<2x2xi8>, %n: memref<2x2xi8>, %none: memref<0xi8>, %x: i8) {
  linalg.copy ins(%m : memref<2x2xi8>) outs(%m : memref<2x2xi8>)
  linalg.fill ins(%x : i8) outs(%none : memref<0xi8>)
  linalg.copy ins(%m : memref<2x2xi8>) outs(%n : memref<2x2xi8>)
  linalg.transpose ins(%m : memref<2x2xi8>) outs(%m : memref<2x2xi8>) permutation = [1, 0]
  return
}
func.func @tensors(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>) -> (tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
  %0:2 = linalg.generic {indexing_maps = [#turned, #turned, #each], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xi8>) outs(%b, %b : tensor<2x2xi8>, tensor<2x2xi8>) {
  ^bb0(%x: i8, %y: i8, %z: i8):
    linalg.yield %x, %x : i8, i8
  } -> (tensor<2x2xi8>, tensor<2x2xi8>)
  %1 = linalg.copy ins(%a : tensor<2x2xi8>) outs(%b : tensor<2x2xi8>) -> tensor<2x2xi8>
  return %0#0, %0#1, %1 : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
}
func.func @second_init_sees_the_first_change(%a: tensor<2xi8>, %b: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, #each], iterator_types = ["parallel", "reduction"]}
      outs(%a, %b : tensor<2xi8>, tensor<2x2xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %y, %x : i8, i8
  } -> (tensor<2xi8>, tensor<2x2xi8>)
  %1 = linalg.transpose ins(%0#1 : tensor<2x2xi8>) outs(%b : tensor<2x2xi8>) permutation = [1, 0]
  return %1 : tensor<2x2xi8>
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @buffers(%arg0: memref<2x2xi8>, %arg1: memref<2x2xi8>, %arg2: memref<0xi8>, %arg3: i8) {
    linalg.copy ins(%arg0 : memref<2x2xi8>) outs(%arg1 : memref<2x2xi8>)
    linalg.transpose ins(%arg0 : memref<2x2xi8>) outs(%arg0 : memref<2x2xi8>) permutation = [1, 0] 
    return
  }
  func.func @tensors(%arg0: tensor<2x2xi8>, %arg1: tensor<2x2xi8>) -> (tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
    %0:2 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x2xi8>) outs(%arg1, %arg1 : tensor<2x2xi8>, tensor<2x2xi8>) {
    ^bb0(%in: i8, %out: i8, %out_0: i8):
      linalg.yield %in, %in : i8, i8
    } -> (tensor<2x2xi8>, tensor<2x2xi8>)
    %1 = linalg.copy ins(%arg0 : tensor<2x2xi8>) outs(%arg1 : tensor<2x2xi8>) -> tensor<2x2xi8>
    return %arg0, %0#1, %1 : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
  }
  func.func @second_init_sees_the_first_change(%arg0: tensor<2xi8>, %arg1: tensor<2x2xi8>) -> tensor<2x2xi8> {
    %0:2 = linalg.generic {indexing_maps = [#map2, #map1], iterator_types = ["parallel", "reduction"]} outs(%arg0, %arg1 : tensor<2xi8>, tensor<2x2xi8>) {
    ^bb0(%out: i8, %out_0: i8):
      linalg.yield %out_0, %out : i8, i8
    } -> (tensor<2xi8>, tensor<2x2xi8>)
    %transposed = linalg.transpose ins(%0#1 : tensor<2x2xi8>) outs(%arg1 : tensor<2x2xi8>) permutation = [1, 0] 
    return %transposed : tensor<2x2xi8>
  }
}
