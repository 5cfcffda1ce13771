// flags: --loop-invariant-subset-hoisting
func.func @nest(%t: tensor<8x8xf32>, %v: vector<4xf32>, %row: index, %pad: f32) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 0 to 3 iter_args(%outer = %t) -> tensor<8x8xf32> {
    %1 = affine.for %j = 0 to 5 iter_args(%inner = %outer) -> tensor<8x8xf32> {
      %slice = tensor.extract_slice %inner[%row, 2] [1, 3] [1, 1] : tensor<8x8xf32> to tensor<3xf32>
      %read = vector.transfer_read %slice[%c0], %pad : tensor<3xf32>, vector<4xf32>
      %sum = arith.addf %read, %v : vector<4xf32>
      %written = vector.transfer_write %sum, %slice[%c0] : vector<4xf32>, tensor<3xf32>
      %next = tensor.insert_slice %written into %inner[%row, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
      affine.yield %next : tensor<8x8xf32>
    }
    affine.yield %1 : tensor<8x8xf32>
  }
  return %0 : tensor<8x8xf32>
}
// unlike MLIR (stronger): the tensor is no longer carried, and the subset of a subset leaves too
// ----- output -----
module {
  func.func @nest(%arg0: tensor<8x8xf32>, %arg1: vector<4xf32>, %arg2: index, %arg3: f32) -> tensor<8x8xf32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[%arg2, 2] [1, 3] [1, 1] : tensor<8x8xf32> to tensor<3xf32>
    %0 = vector.transfer_read %extracted_slice[%c0], %arg3 : tensor<3xf32>, vector<4xf32>
    %1 = affine.for %arg4 = 0 to 3 iter_args(%arg5 = %0) -> (vector<4xf32>) {
      %3 = affine.for %arg6 = 0 to 5 iter_args(%arg7 = %arg5) -> (vector<4xf32>) {
        %4 = arith.addf %arg7, %arg1 : vector<4xf32>
        affine.yield %4 : vector<4xf32>
      }
      affine.yield %3 : vector<4xf32>
    }
    %2 = vector.transfer_write %1, %extracted_slice[%c0] : vector<4xf32>, tensor<3xf32>
    %inserted_slice = tensor.insert_slice %2 into %arg0[%arg2, 2] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
    return %inserted_slice : tensor<8x8xf32>
  }
}
