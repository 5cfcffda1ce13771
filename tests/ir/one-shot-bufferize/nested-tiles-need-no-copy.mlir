// flags: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
func.func @tiles(%t: tensor<8x8xf32>, %v: vector<2x4xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %pad = arith.constant 0.0 : f32
  %0 = scf.for %i = %c0 to %c8 step %c2 iter_args(%all = %t) -> tensor<8x8xf32> {
    %rows = tensor.extract_slice %all[%i, 0] [2, 8] [1, 1] : tensor<8x8xf32> to tensor<2x8xf32>
    %1 = scf.for %j = %c0 to %c8 step %c4 iter_args(%band = %rows) -> tensor<2x8xf32> {
      %tile = tensor.extract_slice %band[0, %j] [2, 4] [1, 1] : tensor<2x8xf32> to tensor<2x4xf32>
      %old = vector.transfer_read %tile[%c0, %c0], %pad : tensor<2x4xf32>, vector<2x4xf32>
      %sum = arith.addf %old, %v : vector<2x4xf32>
      %new = vector.transfer_write %sum, %tile[%c0, %c0] : vector<2x4xf32>, tensor<2x4xf32>
      %next = tensor.insert_slice %new into %band[0, %j] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<2x8xf32>
      scf.yield %next : tensor<2x8xf32>
    }
    %next = tensor.insert_slice %1 into %all[%i, 0] [2, 8] [1, 1] : tensor<2x8xf32> into tensor<8x8xf32>
    scf.yield %next : tensor<8x8xf32>
  }
  return %0 : tensor<8x8xf32>
}
// unlike MLIR (stronger): no slice is copied onto itself
// ----- output -----
module {
  func.func @tiles(%arg0: memref<8x8xf32>, %arg1: vector<2x4xf32>) -> memref<8x8xf32> {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %cst = arith.constant 0.000000e+00 : f32
    %0 = scf.for %arg2 = %c0 to %c8 step %c2 iter_args(%arg3 = %arg0) -> (memref<8x8xf32>) {
      %subview = memref.subview %arg3[%arg2, 0] [2, 8] [1, 1] : memref<8x8xf32> to memref<2x8xf32, strided<[8, 1], offset: ?>>
      %1 = scf.for %arg4 = %c0 to %c8 step %c4 iter_args(%arg5 = %subview) -> (memref<2x8xf32, strided<[8, 1], offset: ?>>) {
        %subview_0 = memref.subview %arg5[0, %arg4] [2, 4] [1, 1] : memref<2x8xf32, strided<[8, 1], offset: ?>> to memref<2x4xf32, strided<[8, 1], offset: ?>>
        %2 = vector.transfer_read %subview_0[%c0, %c0], %cst : memref<2x4xf32, strided<[8, 1], offset: ?>>, vector<2x4xf32>
        %3 = arith.addf %2, %arg1 : vector<2x4xf32>
        vector.transfer_write %3, %subview_0[%c0, %c0] : vector<2x4xf32>, memref<2x4xf32, strided<[8, 1], offset: ?>>
        scf.yield %arg5 : memref<2x8xf32, strided<[8, 1], offset: ?>>
      }
      scf.yield %arg3 : memref<8x8xf32>
    }
    return %0 : memref<8x8xf32>
  }
}
