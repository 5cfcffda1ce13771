// flags: --canonicalize
func.func @whole(%t: tensor<4xi8>, %p: tensor<2x2xi8>, %x: i8) -> (tensor<4xi8>, tensor<2x2xi8>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xi8> -> tensor<2x2xi8>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi8> -> tensor<4xi8>
  %2 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi8> -> tensor<4xi8>
  %3 = linalg.pack %2 padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xi8> -> tensor<2x2xi8>
  return %1, %3 : tensor<4xi8>, tensor<2x2xi8>
}
func.func @padded_anew(%t: tensor<3xi8>, %p: tensor<2x2xi8>, %x: i8) -> tensor<2x2xi8> {
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi8> -> tensor<3xi8>
  %1 = linalg.pack %0 padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xi8> -> tensor<2x2xi8>
  return %1 : tensor<2x2xi8>
}
func.func @may_be_shorter(%t: tensor<?xi8>, %p: tensor<2x2xi8>, %init: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<?xi8> -> tensor<2x2xi8>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<2x2xi8> -> tensor<?xi8>
  %2 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi8> -> tensor<?xi8>
  return %1, %2 : tensor<?xi8>, tensor<?xi8>
}
func.func @splats(%p: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %0 = linalg.pack %zeros padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xf32> -> tensor<2x2xf32>
  %1 = linalg.pack %zeros padding_value(%negative : f32) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xf32> -> tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}
// unlike MLIR (sound): it gives back the whole source to an unpacking that may keep less
// ----- output -----
module {
  func.func @whole(%arg0: tensor<4xi8>, %arg1: tensor<2x2xi8>, %arg2: i8) -> (tensor<4xi8>, tensor<2x2xi8>) {
    return %arg0, %arg1 : tensor<4xi8>, tensor<2x2xi8>
  }
  func.func @padded_anew(%arg0: tensor<3xi8>, %arg1: tensor<2x2xi8>, %arg2: i8) -> tensor<2x2xi8> {
    %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<2x2xi8> -> tensor<3xi8>
    %pack = linalg.pack %unpack padding_value(%arg2 : i8) inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<3xi8> -> tensor<2x2xi8>
    return %pack : tensor<2x2xi8>
  }
  func.func @may_be_shorter(%arg0: tensor<?xi8>, %arg1: tensor<2x2xi8>, %arg2: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %arg1 : tensor<?xi8> -> tensor<2x2xi8>
    %unpack = linalg.unpack %pack inner_dims_pos = [0] inner_tiles = [2] into %arg2 : tensor<2x2xi8> -> tensor<?xi8>
    return %unpack, %arg0 : tensor<?xi8>, tensor<?xi8>
  }
  func.func @splats(%arg0: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
    %cst = arith.constant dense<0.000000e+00> : tensor<3xf32>
    %cst_0 = arith.constant -0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<2x2xf32>
    %pack = linalg.pack %cst padding_value(%cst_0 : f32) inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<3xf32> -> tensor<2x2xf32>
    return %cst_1, %pack : tensor<2x2xf32>, tensor<2x2xf32>
  }
}
