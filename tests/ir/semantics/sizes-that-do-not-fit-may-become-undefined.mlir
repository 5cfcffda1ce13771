// flags: --one-shot-bufferize --check-semantics
func.func @f(%input: tensor<?xi32>) -> tensor<4xi32> {
  %twice = tensor.concat dim(0) %input, %input : (tensor<?xi32>, tensor<?xi32>) -> tensor<4xi32>
  return %twice : tensor<4xi32>
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<?xi32>) -> tensor<4xi32> {
    %0 = bufferization.to_buffer %arg0 read_only : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?xi32>
    %c0_0 = arith.constant 0 : index
    %c0_1 = arith.constant 0 : index
    %dim_2 = tensor.dim %arg0, %c0_1 : tensor<?xi32>
    %1 = arith.addi %dim, %dim_2 : index
    %c0_3 = arith.constant 0 : index
    %dim_4 = tensor.dim %arg0, %c0_3 : tensor<?xi32>
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xi32>
    %c0_5 = arith.constant 0 : index
    %dim_6 = tensor.dim %arg0, %c0_5 : tensor<?xi32>
    %subview = memref.subview %alloc[0] [%dim_6] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
    memref.copy %0, %subview : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[1]>>
    %c0_7 = arith.constant 0 : index
    %dim_8 = tensor.dim %arg0, %c0_7 : tensor<?xi32>
    %subview_9 = memref.subview %alloc[%dim] [%dim_8] [1] : memref<4xi32> to memref<?xi32, strided<[1], offset: ?>>
    memref.copy %0, %subview_9 : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
    %2 = bufferization.to_tensor %alloc : memref<4xi32> to tensor<4xi32>
    return %2 : tensor<4xi32>
  }
}
