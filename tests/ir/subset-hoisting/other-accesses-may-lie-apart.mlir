// flags: --loop-invariant-subset-hoisting
func.func @prefix(%t: tensor<8xi32>) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 1 to 8 iter_args(%whole = %t) -> tensor<8xi32> {
    %total = tensor.extract %whole[%c0] : tensor<8xi32>
    %term = tensor.extract %whole[%i] : tensor<8xi32>
    %sum = arith.addi %total, %term : i32
    %1 = tensor.insert %sum into %whole[%c0] : tensor<8xi32>
    %2 = tensor.insert %sum into %1[%i] : tensor<8xi32>
    affine.yield %2 : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}
// unlike MLIR (stronger): single elements are hoisted too
// ----- output -----
module {
  func.func @prefix(%arg0: tensor<8xi32>) -> tensor<8xi32> {
    %c0 = arith.constant 0 : index
    %extracted = tensor.extract %arg0[%c0] : tensor<8xi32>
    %0:2 = affine.for %arg1 = 1 to 8 iter_args(%arg2 = %arg0, %arg3 = %extracted) -> (tensor<8xi32>, i32) {
      %extracted_0 = tensor.extract %arg2[%arg1] : tensor<8xi32>
      %1 = arith.addi %arg3, %extracted_0 : i32
      %inserted_1 = tensor.insert %1 into %arg2[%arg1] : tensor<8xi32>
      affine.yield %inserted_1, %1 : tensor<8xi32>, i32
    }
    %inserted = tensor.insert %0#1 into %0#0[%c0] : tensor<8xi32>
    return %inserted : tensor<8xi32>
  }
}
