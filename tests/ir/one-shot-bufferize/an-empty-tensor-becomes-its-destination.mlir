// flags: --eliminate-empty-tensors
func.func @fill_part(%t: tensor<8xf32>, %x: f32, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %room = tensor.empty() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  %0 = tensor.insert_slice %filled into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %early = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  %late = arith.addi %i, %i : index
  %1 = tensor.insert_slice %early into %t[%late] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}
func.func @fill_buffer(%m: memref<2xf32>, %x: f32) {
  %room = tensor.empty() : tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  bufferization.materialize_in_destination %filled in restrict writable %m : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}
// unlike MLIR (stronger): no unused empty tensor stays
// ----- output -----
module {
  func.func @fill_part(%arg0: tensor<8xf32>, %arg1: f32, %arg2: index) -> (tensor<8xf32>, tensor<8xf32>) {
    %extracted_slice = tensor.extract_slice %arg0[%arg2] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %0 = linalg.fill ins(%arg1 : f32) outs(%extracted_slice : tensor<2xf32>) -> tensor<2xf32>
    %inserted_slice = tensor.insert_slice %0 into %arg0[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
    %1 = arith.addi %arg2, %arg2 : index
    %extracted_slice_0 = tensor.extract_slice %arg0[%1] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %2 = linalg.fill ins(%arg1 : f32) outs(%extracted_slice_0 : tensor<2xf32>) -> tensor<2xf32>
    %inserted_slice_1 = tensor.insert_slice %2 into %arg0[%1] [2] [1] : tensor<2xf32> into tensor<8xf32>
    return %inserted_slice, %inserted_slice_1 : tensor<8xf32>, tensor<8xf32>
  }
  func.func @fill_buffer(%arg0: memref<2xf32>, %arg1: f32) {
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<2xf32> to tensor<2xf32>
    %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
    bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<2xf32>, memref<2xf32>) -> ()
    return
  }
}
