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
func.func @buffers(%m: memref<?xf32>, %at: index, %pad: f32) {
  %other = memref.alloca() : memref<3xvector<4xf32>>
  %c4 = arith.constant 4 : index
  %after = arith.addi %at, %c4 : index
  affine.for %i = 0 to 3 {
    %term = affine.load %other[%i] : memref<3xvector<4xf32>>
    %read = vector.transfer_read %m[%at], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %sum = arith.addf %read, %term : vector<4xf32>
    vector.transfer_write %sum, %m[%at] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
    %lone = memref.load %m[%after] : memref<?xf32>
    %twice = arith.addf %lone, %lone : f32
    memref.store %twice, %m[%after] : memref<?xf32>
  }
  return
}
// unlike MLIR (stronger): elements and buffers are hoisted too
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
  func.func @buffers(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
    %alloca = memref.alloca() : memref<3xvector<4xf32>>
    %c4 = arith.constant 4 : index
    %0 = arith.addi %arg1, %c4 : index
    %1 = vector.transfer_read %arg0[%arg1], %arg2 {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %2 = memref.load %arg0[%0] : memref<?xf32>
    %3:2 = affine.for %arg3 = 0 to 3 iter_args(%arg4 = %1, %arg5 = %2) -> (vector<4xf32>, f32) {
      %4 = affine.load %alloca[%arg3] : memref<3xvector<4xf32>>
      %5 = arith.addf %arg4, %4 : vector<4xf32>
      %6 = arith.addf %arg5, %arg5 : f32
      affine.yield %5, %6 : vector<4xf32>, f32
    }
    vector.transfer_write %3#0, %arg0[%arg1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
    memref.store %3#1, %arg0[%0] : memref<?xf32>
    return
  }
}
