// flags: --canonicalize
func.func @constants(%t: tensor<8xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %0 = tensor.empty(%c2, %minus) : tensor<?x?xf32>
  %1 = tensor.extract_slice %t[%c2] [%c2] [%c2] : tensor<8xf32> to tensor<?xf32>
  %too_long = tensor.extract_slice %t[0] [%c9] [1] : tensor<8xf32> to tensor<?xf32>
  %2 = tensor.pad %t low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<8xf32> to tensor<?xf32>
  return %0, %1, %too_long, %2 : tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
func.func @from_operands(%t: tensor<2x4xf32>, %row: tensor<4xf32>, %x: f32, %i: index, %n: index)
    -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %u = tensor.cast %t : tensor<2x4xf32> to tensor<?x?xf32>
  %r = tensor.cast %row : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.insert %x into %u[%i, %i] : tensor<?x?xf32>
  %1 = tensor.insert_slice %r into %u[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  %2 = tensor.collapse_shape %u [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %r [[0, 1]] output_shape [%c2, %c2] : tensor<?xf32> into tensor<?x?xf32>
  %4 = tensor.concat dim(0) %row, %row : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>
}
func.func @from_users(%t: tensor<8xf32>, %n: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %0 = tensor.cast %empty : tensor<?xf32> to tensor<4xf32>
  %part = tensor.extract_slice %t[1] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.cast %part : tensor<?xf32> to tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}
// ----- output -----
module {
  func.func @constants(%arg0: tensor<8xf32>, %arg1: f32) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
    %c9 = arith.constant 9 : index
    %c-1 = arith.constant -1 : index
    %0 = tensor.empty(%c-1) : tensor<2x?xf32>
    %cast = tensor.cast %0 : tensor<2x?xf32> to tensor<?x?xf32>
    %extracted_slice = tensor.extract_slice %arg0[2] [2] [2] : tensor<8xf32> to tensor<2xf32>
    %cast_0 = tensor.cast %extracted_slice : tensor<2xf32> to tensor<?xf32>
    %extracted_slice_1 = tensor.extract_slice %arg0[0] [%c9] [1] : tensor<8xf32> to tensor<?xf32>
    %padded = tensor.pad %arg0 low[2] high[1] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<8xf32> to tensor<11xf32>
    %cast_2 = tensor.cast %padded : tensor<11xf32> to tensor<?xf32>
    return %cast, %cast_0, %extracted_slice_1, %cast_2 : tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
  }
  func.func @from_operands(%arg0: tensor<2x4xf32>, %arg1: tensor<4xf32>, %arg2: f32, %arg3: index, %arg4: index) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>) {
    %inserted = tensor.insert %arg2 into %arg0[%arg3, %arg3] : tensor<2x4xf32>
    %cast = tensor.cast %inserted : tensor<2x4xf32> to tensor<?x?xf32>
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[%arg3, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x4xf32>
    %cast_0 = tensor.cast %inserted_slice : tensor<2x4xf32> to tensor<?x?xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    %cast_1 = tensor.cast %collapsed : tensor<8xf32> to tensor<?xf32>
    %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
    %cast_2 = tensor.cast %expanded : tensor<2x2xf32> to tensor<?x?xf32>
    %concat = tensor.concat dim(0) %arg1, %arg1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
    %cast_3 = tensor.cast %concat : tensor<8xf32> to tensor<?xf32>
    return %cast, %cast_0, %cast_1, %cast_2, %cast_3 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>
  }
  func.func @from_users(%arg0: tensor<8xf32>, %arg1: index) -> (tensor<4xf32>, tensor<4xf32>) {
    %0 = tensor.empty() : tensor<4xf32>
    %extracted_slice = tensor.extract_slice %arg0[1] [4] [1] : tensor<8xf32> to tensor<4xf32>
    return %0, %extracted_slice : tensor<4xf32>, tensor<4xf32>
  }
}
