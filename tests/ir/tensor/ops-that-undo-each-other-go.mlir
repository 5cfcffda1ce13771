// flags: --canonicalize
func.func @element(%t: tensor<?xf32>, %x: f32, %i: index, %j: index) -> (f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %put = tensor.insert %x into %t[%i] : tensor<?xf32>
  %same = tensor.extract %put[%i] : tensor<?xf32>
  %other = tensor.extract %put[%j] : tensor<?xf32>
  %pair = tensor.from_elements %other, %x : tensor<2xf32>
  %second = tensor.extract %pair[%c1] : tensor<2xf32>
  return %same, %other, %second : f32, f32, f32
}
func.func @generated(%n: index, %i: index) -> index {
  %squares = tensor.generate %n {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %squares[%i] : tensor<?xindex>
  return %0 : index
}
func.func @index_cast(%t: tensor<4xi32>, %i: index) -> index {
  %0 = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  return %1 : index
}
func.func @slices(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %i: index)
    -> (tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<2xf32>) {
  %whole = tensor.extract_slice %t[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %back = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read = tensor.extract_slice %second[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %strided = tensor.extract_slice %second[%i] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %whole, %back, %read, %second, %strided
      : tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<2xf32>
}
func.func @casts(%t: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x?xf32>) {
  %unranked = tensor.cast %t : tensor<?x?xf32> to tensor<*xf32>
  %0 = tensor.cast %unranked : tensor<*xf32> to tensor<?x?xf32>
  %knows = tensor.cast %t : tensor<?x?xf32> to tensor<2x?xf32>
  %1 = tensor.cast %knows : tensor<2x?xf32> to tensor<?x3xf32>
  %bits = tensor.bitcast %t : tensor<?x?xf32> to tensor<?x?xi32>
  %2 = tensor.bitcast %bits : tensor<?x?xi32> to tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x?xf32>
}
func.func @regroupings(%t: tensor<2x3x4xf32>, %x: f32) -> (tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x2xf32>) {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %0 = tensor.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %1 = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %flat = tensor.splat %x : tensor<4xf32>
  %2 = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %0, %1, %2 : tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x2xf32>
}
func.func @traded_sizes_stay(%t: tensor<?x?xf32>, %n: index, %m: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// unlike MLIR (stronger): an element that was just inserted is known
// ----- output -----
module {
  func.func @element(%arg0: tensor<?xf32>, %arg1: f32, %arg2: index, %arg3: index) -> (f32, f32, f32) {
    %inserted = tensor.insert %arg1 into %arg0[%arg2] : tensor<?xf32>
    %extracted = tensor.extract %inserted[%arg3] : tensor<?xf32>
    return %arg1, %extracted, %arg1 : f32, f32, f32
  }
  func.func @generated(%arg0: index, %arg1: index) -> index {
    %0 = arith.muli %arg1, %arg1 : index
    return %0 : index
  }
  func.func @index_cast(%arg0: tensor<4xi32>, %arg1: index) -> index {
    %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
    %0 = arith.index_cast %extracted : i32 to index
    return %0 : index
  }
  func.func @slices(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: index) -> (tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<2xf32>) {
    %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %extracted_slice = tensor.extract_slice %inserted_slice[%arg3] [2] [2] : tensor<8xf32> to tensor<2xf32>
    return %arg0, %arg0, %arg2, %inserted_slice, %extracted_slice : tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<2xf32>
  }
  func.func @casts(%arg0: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x?xf32>) {
    %cast = tensor.cast %arg0 : tensor<?x?xf32> to tensor<2x?xf32>
    %cast_0 = tensor.cast %cast : tensor<2x?xf32> to tensor<?x3xf32>
    return %arg0, %cast_0, %arg0 : tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x?xf32>
  }
  func.func @regroupings(%arg0: tensor<2x3x4xf32>, %arg1: f32) -> (tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x2xf32>) {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
    %splat = tensor.splat %arg1 : tensor<2x2xf32>
    return %arg0, %collapsed, %splat : tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x2xf32>
  }
  func.func @traded_sizes_stay(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: index) -> tensor<?x?xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg1, %arg2] : tensor<?xf32> into tensor<?x?xf32>
    return %expanded : tensor<?x?xf32>
  }
}
