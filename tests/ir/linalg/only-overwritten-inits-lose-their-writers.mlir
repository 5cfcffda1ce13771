// flags: --canonicalize --check-semantics
func.func @f(%a: tensor<2x2xi8>, %b: tensor<2x2xi8>, %x: i8, %y: i8) -> (tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
  %wasted = linalg.fill ins(%x : i8) outs(%b : tensor<2x2xi8>) -> tensor<2x2xi8>
  %0 = linalg.add ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%wasted : tensor<2x2xi8>) -> tensor<2x2xi8>
  %read = linalg.fill ins(%y : i8) outs(%b : tensor<2x2xi8>) -> tensor<2x2xi8>
  %1 = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%read : tensor<2x2xi8>) -> tensor<2x2xi8>
  %around = linalg.fill ins(%y : i8) outs(%a : tensor<2x2xi8>) -> tensor<2x2xi8>
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%around : tensor<2x2xi8>) {
  ^bb0(%unused: i8):
    linalg.yield %x : i8
  } -> tensor<2x2xi8>
  return %0, %1, %2 : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
}
// ----- output -----
#map = affine_map<(d0) -> (d0, d0)>
module {
  func.func @f(%arg0: tensor<2x2xi8>, %arg1: tensor<2x2xi8>, %arg2: i8, %arg3: i8) -> (tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>) {
    %0 = linalg.add ins(%arg0, %arg0 : tensor<2x2xi8>, tensor<2x2xi8>) outs(%arg1 : tensor<2x2xi8>) -> tensor<2x2xi8>
    %1 = linalg.fill ins(%arg3 : i8) outs(%arg1 : tensor<2x2xi8>) -> tensor<2x2xi8>
    %2 = linalg.matmul ins(%arg0, %arg0 : tensor<2x2xi8>, tensor<2x2xi8>) outs(%1 : tensor<2x2xi8>) -> tensor<2x2xi8>
    %3 = linalg.fill ins(%arg3 : i8) outs(%arg0 : tensor<2x2xi8>) -> tensor<2x2xi8>
    %4 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%3 : tensor<2x2xi8>) {
    ^bb0(%out: i8):
      linalg.yield %arg2 : i8
    } -> tensor<2x2xi8>
    return %0, %2, %4 : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>
  }
}
