// flags: --int-range-optimizations --canonicalize
func.func @f(%t: tensor<3x5xf32>, %u: tensor<?xf32>, %i: index) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %either = tensor.dim %t, %i : tensor<3x5xf32>
  %any = tensor.dim %u, %c0 : tensor<?xf32>
  %0 = arith.cmpi sle, %either, %c5 : index
  %1 = arith.cmpi sge, %any, %c0 : index
  %2 = arith.cmpi slt, %either, %c5 : index
  return %0, %1, %2 : i1, i1, i1
}
// unlike MLIR (order): the constants
// ----- output -----
module {
  func.func @f(%arg0: tensor<3x5xf32>, %arg1: tensor<?xf32>, %arg2: index) -> (i1, i1, i1) {
    %c5 = arith.constant 5 : index
    %true = arith.constant true
    %dim = tensor.dim %arg0, %arg2 : tensor<3x5xf32>
    %0 = arith.cmpi slt, %dim, %c5 : index
    return %true, %true, %0 : i1, i1, i1
  }
}
