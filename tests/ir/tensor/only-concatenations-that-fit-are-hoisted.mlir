// flags: --loop-invariant-code-motion
func.func @f(%fixed: tensor<2x3xf32>, %tall: tensor<?x3xf32>, %wide: tensor<2x?xf32>, %n: index) {
  scf.for %turn = %n to %n step %n {
    %0 = tensor.concat dim(0) %fixed, %fixed {fits} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
    %1 = tensor.concat dim(0) %fixed, %tall {fits} : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    %2 = tensor.concat dim(0) %wide {fits} : (tensor<2x?xf32>) -> tensor<2x?xf32>
    %3 = tensor.concat dim(0) %fixed, %tall : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<4x3xf32>
    %4 = tensor.concat dim(0) %fixed, %wide : (tensor<2x3xf32>, tensor<2x?xf32>) -> tensor<4x?xf32>
  }
  return
}
// unlike MLIR (sound): the loop may not run, and in buffers an input that does not fit is written out of bounds
// ----- output -----
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<?x3xf32>, %arg2: tensor<2x?xf32>, %arg3: index) {
    %concat = tensor.concat dim(0) %arg0, %arg0 {fits} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
    %concat_0 = tensor.concat dim(0) %arg0, %arg1 {fits} : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    %concat_1 = tensor.concat dim(0) %arg2 {fits} : (tensor<2x?xf32>) -> tensor<2x?xf32>
    scf.for %arg4 = %arg3 to %arg3 step %arg3 {
      %concat_2 = tensor.concat dim(0) %arg0, %arg1 : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<4x3xf32>
      %concat_3 = tensor.concat dim(0) %arg0, %arg2 : (tensor<2x3xf32>, tensor<2x?xf32>) -> tensor<4x?xf32>
    }
    return
  }
}
