// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @masked(%t: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %mask { vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %t, %0 : tensor<4xf32>, tensor<4xf32>
}
// unlike MLIR (failure): MLIR refuses a masked write that needs a copy
// ----- output -----
module {
  func.func @masked(%arg0: memref<4xf32>, %arg1: vector<4xf32>, %arg2: vector<4xi1>) -> (memref<4xf32>, memref<4xf32>) {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
    memref.copy %arg0, %alloc : memref<4xf32> to memref<4xf32>
    vector.mask %arg2 { vector.transfer_write %arg1, %alloc[%c0] : vector<4xf32>, memref<4xf32> } : vector<4xi1>
    return %arg0, %alloc : memref<4xf32>, memref<4xf32>
  }
}
