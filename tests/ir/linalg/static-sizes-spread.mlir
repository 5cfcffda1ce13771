// flags: --canonicalize
func.func @shared(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<3x4xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
func.func @buffer(%m: memref<4xf32>, %x: f32) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%vague : memref<?xf32>)
  return
}
func.func @tile(%t: tensor<8xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c4 = arith.constant 4 : index
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%c4] into %init : tensor<8xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// unlike MLIR (stronger): a constant tile size becomes static even where no cast asks for it
// ----- output -----
module {
  func.func @shared(%arg0: tensor<2x?xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x3xf32>
    %cast_0 = tensor.cast %arg2 : tensor<?x?xf32> to tensor<2x4xf32>
    %0 = linalg.matmul ins(%cast, %arg1 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%cast_0 : tensor<2x4xf32>) -> tensor<2x4xf32>
    %cast_1 = tensor.cast %0 : tensor<2x4xf32> to tensor<?x?xf32>
    return %cast_1 : tensor<?x?xf32>
  }
  func.func @buffer(%arg0: memref<4xf32>, %arg1: f32) {
    linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<4xf32>)
    return
  }
  func.func @tile(%arg0: tensor<8xf32>, %arg1: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<?x4xf32>
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %cast : tensor<8xf32> -> tensor<?x4xf32>
    %cast_0 = tensor.cast %pack : tensor<?x4xf32> to tensor<?x?xf32>
    return %cast_0 : tensor<?x?xf32>
  }
}
