// flags: --canonicalize --check-semantics
func.func @read(%x: i8, %y: i8, %v: tensor<3xi8>, %t: tensor<2x2xi8>, %wide: tensor<3xi32>) -> (i8, tensor<3xi32>, tensor<2x2xi8>, tensor<2x2xi8>) {
  %c1 = arith.constant 1 : index
  %filled = linalg.fill ins(%x : i8) outs(%v : tensor<3xi8>) -> tensor<3xi8>
  %0 = tensor.extract %filled[%c1] : tensor<3xi8>
  %1 = linalg.copy ins(%filled : tensor<3xi8>) outs(%wide : tensor<3xi32>) -> tensor<3xi32>
  %2 = linalg.pack %filled padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<3xi8> -> tensor<2x2xi8>
  %3 = linalg.pack %filled padding_value(%y : i8) inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<3xi8> -> tensor<2x2xi8>
  return %0, %1, %2, %3 : i8, tensor<3xi32>, tensor<2x2xi8>, tensor<2x2xi8>
}
func.func @reshaped(%x: i8, %y: i8, %init: tensor<8x2xi8>) -> (tensor<8x2xi8>, tensor<3xi8>) {
  %square = tensor.empty() : tensor<2x2xi8>
  %pair = tensor.empty() : tensor<2xi8>
  %0 = linalg.fill ins(%x : i8) outs(%square : tensor<2x2xi8>) -> tensor<2x2xi8>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %2 = tensor.pad %1 low[1] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<6xi8>
  %3 = linalg.fill ins(%x : i8) outs(%pair : tensor<2xi8>) -> tensor<2xi8>
  %4 = tensor.concat dim(0) %2, %3 : (tensor<6xi8>, tensor<2xi8>) -> tensor<8xi8>
  %5 = linalg.broadcast ins(%4 : tensor<8xi8>) outs(%init : tensor<8x2xi8>) dimensions = [1]
  %6 = linalg.fill ins(%y : i8) outs(%pair : tensor<2xi8>) -> tensor<2xi8>
  %7 = tensor.pad %6 low[0] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<2xi8> to tensor<3xi8>
  return %5, %7 : tensor<8x2xi8>, tensor<3xi8>
}
// ----- output -----
module {
  func.func @read(%arg0: i8, %arg1: i8, %arg2: tensor<3xi8>, %arg3: tensor<2x2xi8>, %arg4: tensor<3xi32>) -> (i8, tensor<3xi32>, tensor<2x2xi8>, tensor<2x2xi8>) {
    %0 = linalg.fill ins(%arg0 : i8) outs(%arg2 : tensor<3xi8>) -> tensor<3xi8>
    %1 = linalg.copy ins(%0 : tensor<3xi8>) outs(%arg4 : tensor<3xi32>) -> tensor<3xi32>
    %2 = linalg.fill ins(%arg0 : i8) outs(%arg3 : tensor<2x2xi8>) -> tensor<2x2xi8>
    %pack = linalg.pack %0 padding_value(%arg1 : i8) inner_dims_pos = [0] inner_tiles = [2] into %arg3 : tensor<3xi8> -> tensor<2x2xi8>
    return %arg0, %1, %2, %pack : i8, tensor<3xi32>, tensor<2x2xi8>, tensor<2x2xi8>
  }
  func.func @reshaped(%arg0: i8, %arg1: i8, %arg2: tensor<8x2xi8>) -> (tensor<8x2xi8>, tensor<3xi8>) {
    %0 = tensor.empty() : tensor<2xi8>
    %1 = linalg.fill ins(%arg0 : i8) outs(%arg2 : tensor<8x2xi8>) -> tensor<8x2xi8>
    %2 = linalg.fill ins(%arg1 : i8) outs(%0 : tensor<2xi8>) -> tensor<2xi8>
    %padded = tensor.pad %2 low[0] high[1] {
    ^bb0(%arg3: index):
      tensor.yield %arg0 : i8
    } : tensor<2xi8> to tensor<3xi8>
    return %1, %padded : tensor<8x2xi8>, tensor<3xi8>
  }
}
