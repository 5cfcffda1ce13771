// flags: --convert-elementwise-to-linalg
func.func @choose(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>, %x: f32) -> (tensor<?x2xi1>, f32) {
  %0 = arith.addf %a, %b fastmath<nnan> : tensor<?x2xf32>
  %1 = arith.cmpf olt, %0, %b : tensor<?x2xf32>
  %2 = arith.negf %x : f32
  return %1, %2 : tensor<?x2xi1>, f32
}
// ----- output -----
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @choose(%arg0: tensor<?x2xf32>, %arg1: tensor<?x2xf32>, %arg2: f32) -> (tensor<?x2xi1>, f32) {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<?x2xf32>, tensor<?x2xf32>) outs(%arg0 : tensor<?x2xf32>) {
    ^bb0(%in: f32, %in_0: f32, %out: f32):
      %4 = arith.addf %in, %in_0 fastmath<nnan> : f32
      linalg.yield %4 : f32
    } -> tensor<?x2xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %0, %c0 : tensor<?x2xf32>
    %1 = tensor.empty(%dim) : tensor<?x2xi1>
    %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%0, %arg1 : tensor<?x2xf32>, tensor<?x2xf32>) outs(%1 : tensor<?x2xi1>) {
    ^bb0(%in: f32, %in_0: f32, %out: i1):
      %4 = arith.cmpf olt, %in, %in_0 : f32
      linalg.yield %4 : i1
    } -> tensor<?x2xi1>
    %3 = arith.negf %arg2 : f32
    return %2, %3 : tensor<?x2xi1>, f32
  }
}
