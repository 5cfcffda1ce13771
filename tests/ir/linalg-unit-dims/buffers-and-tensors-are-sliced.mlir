// flags: --linalg-fold-unit-extent-dims=use-rank-reducing-slices
#same = affine_map<(i, j) -> (i, j)>
func.func @both(%m: memref<1x5xf32>, %t: tensor<?x1xf32>) -> tensor<?x1xf32> {
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]} outs(%m : memref<1x5xf32>) {
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]} outs(%t : tensor<?x1xf32>) {
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<?x1xf32>
  return %0 : tensor<?x1xf32>
}
// unlike MLIR (stronger): an init that is read stays an init, so no new tensor is needed
// ----- output -----
#map = affine_map<(d0) -> (d0)>
module {
  func.func @both(%arg0: memref<1x5xf32>, %arg1: tensor<?x1xf32>) -> tensor<?x1xf32> {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[0, 0] [1, 5] [1, 1] : memref<1x5xf32> to memref<5xf32, strided<[1]>>
    linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%subview : memref<5xf32, strided<[1]>>) {
    ^bb0(%out: f32):
      %1 = arith.negf %out : f32
      linalg.yield %1 : f32
    }
    %dim = tensor.dim %arg1, %c0 : tensor<?x1xf32>
    %extracted_slice = tensor.extract_slice %arg1[0, 0] [%dim, 1] [1, 1] : tensor<?x1xf32> to tensor<?xf32>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%extracted_slice : tensor<?xf32>) {
    ^bb0(%out: f32):
      %1 = arith.negf %out : f32
      linalg.yield %1 : f32
    } -> tensor<?xf32>
    %inserted_slice = tensor.insert_slice %0 into %arg1[0, 0] [%dim, 1] [1, 1] : tensor<?xf32> into tensor<?x1xf32>
    return %inserted_slice : tensor<?x1xf32>
  }
}
