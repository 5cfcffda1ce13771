// flags: --canonicalize --check-semantics
func.func @transposes(%t: tensor<2x3x4xi8>, %a: tensor<3x4x2xi8>, %b: tensor<4x2x3xi8>) -> (tensor<4x2x3xi8>, tensor<2x3x4xi8>) {
  %0 = linalg.transpose ins(%t : tensor<2x3x4xi8>) outs(%a : tensor<3x4x2xi8>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xi8>) outs(%b : tensor<4x2x3xi8>) permutation = [1, 2, 0]
  %2 = linalg.transpose ins(%t : tensor<2x3x4xi8>) outs(%b : tensor<4x2x3xi8>) permutation = [2, 0, 1]
  %3 = linalg.transpose ins(%2 : tensor<4x2x3xi8>) outs(%t : tensor<2x3x4xi8>) permutation = [1, 2, 0]
  return %1, %3 : tensor<4x2x3xi8>, tensor<2x3x4xi8>
}
func.func @broadcasts(%v: tensor<3xi8>, %a: tensor<3x4xi8>, %b: tensor<2x3x4xi8>, %c: tensor<4x2x3xi8>) -> tensor<4x2x3xi8> {
  %0 = linalg.broadcast ins(%v : tensor<3xi8>) outs(%a : tensor<3x4xi8>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xi8>) outs(%b : tensor<2x3x4xi8>) dimensions = [0]
  %2 = linalg.transpose ins(%1 : tensor<2x3x4xi8>) outs(%c : tensor<4x2x3xi8>) permutation = [2, 0, 1]
  return %2 : tensor<4x2x3xi8>
}
func.func @needs_both(%t: tensor<4x3xi8>, %a: tensor<3x4xi8>, %b: tensor<2x3x4xi8>) -> tensor<2x3x4xi8> {
  %0 = linalg.transpose ins(%t : tensor<4x3xi8>) outs(%a : tensor<3x4xi8>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xi8>) outs(%b : tensor<2x3x4xi8>) dimensions = [0]
  return %1 : tensor<2x3x4xi8>
}
// ----- output -----
module {
  func.func @transposes(%arg0: tensor<2x3x4xi8>, %arg1: tensor<3x4x2xi8>, %arg2: tensor<4x2x3xi8>) -> (tensor<4x2x3xi8>, tensor<2x3x4xi8>) {
    %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xi8>) outs(%arg2 : tensor<4x2x3xi8>) permutation = [2, 0, 1] 
    return %transposed, %arg0 : tensor<4x2x3xi8>, tensor<2x3x4xi8>
  }
  func.func @broadcasts(%arg0: tensor<3xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4xi8>, %arg3: tensor<4x2x3xi8>) -> tensor<4x2x3xi8> {
    %broadcasted = linalg.broadcast ins(%arg0 : tensor<3xi8>) outs(%arg3 : tensor<4x2x3xi8>) dimensions = [0, 1] 
    return %broadcasted : tensor<4x2x3xi8>
  }
  func.func @needs_both(%arg0: tensor<4x3xi8>, %arg1: tensor<3x4xi8>, %arg2: tensor<2x3x4xi8>) -> tensor<2x3x4xi8> {
    %transposed = linalg.transpose ins(%arg0 : tensor<4x3xi8>) outs(%arg1 : tensor<3x4xi8>) permutation = [1, 0] 
    %broadcasted = linalg.broadcast ins(%transposed : tensor<3x4xi8>) outs(%arg2 : tensor<2x3x4xi8>) dimensions = [0] 
    return %broadcasted : tensor<2x3x4xi8>
  }
}
