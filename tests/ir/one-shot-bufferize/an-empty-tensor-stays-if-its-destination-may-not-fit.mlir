// flags: --eliminate-empty-tensors
func.func @guarded(%t: tensor<8xf32>, %x: f32, %i: index, %fits: i1) -> tensor<8xf32> {
  %room = tensor.empty() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  %0 = scf.if %fits -> tensor<8xf32> {
    %1 = tensor.insert_slice %filled into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %1 : tensor<8xf32>
  } else {
    scf.yield %t : tensor<8xf32>
  }
  return %0 : tensor<8xf32>
}
func.func @growing(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %room = tensor.empty(%n) : tensor<?xf32>
  %grown = affine.for %i = 0 to 3 iter_args(%so_far = %room) -> tensor<?xf32> {
    %0 = tensor.concat dim(0) %so_far, %so_far : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    affine.yield %0 : tensor<?xf32>
  }
  %0 = bufferization.materialize_in_destination %grown in %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
// unlike MLIR (sound): MLIR takes the slice where it may be out of bounds
// ----- output -----
module {
  func.func @guarded(%arg0: tensor<8xf32>, %arg1: f32, %arg2: index, %arg3: i1) -> tensor<8xf32> {
    %0 = tensor.empty() : tensor<2xf32>
    %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
    %2 = scf.if %arg3 -> (tensor<8xf32>) {
      %inserted_slice = tensor.insert_slice %1 into %arg0[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
      scf.yield %inserted_slice : tensor<8xf32>
    } else {
      scf.yield %arg0 : tensor<8xf32>
    }
    return %2 : tensor<8xf32>
  }
  func.func @growing(%arg0: tensor<?xf32>, %arg1: index) -> tensor<?xf32> {
    %0 = tensor.empty(%arg1) : tensor<?xf32>
    %1 = affine.for %arg2 = 0 to 3 iter_args(%arg3 = %0) -> (tensor<?xf32>) {
      %concat = tensor.concat dim(0) %arg3, %arg3 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
      affine.yield %concat : tensor<?xf32>
    }
    %2 = bufferization.materialize_in_destination %1 in %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    return %2 : tensor<?xf32>
  }
}
