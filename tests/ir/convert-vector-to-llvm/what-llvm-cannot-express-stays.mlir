// flags: --convert-vector-to-llvm
func.func @stay(%tall: vector<[2]x2xf32>, %small: vector<2xf8E5M2>, %mask: vector<2xi1>, %m: memref<2x3xf32>)
    -> (vector<2x[2]xf32>, f8E5M2, memref<vector<2x3xf32>>) {
  %0 = vector.transpose %tall, [1, 0] : vector<[2]x2xf32> to vector<2x[2]xf32>
  %1 = vector.mask %mask { vector.reduction <add>, %small : vector<2xf8E5M2> into f8E5M2 } : vector<2xi1> -> f8E5M2
  %2 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %0, %1, %2 : vector<2x[2]xf32>, f8E5M2, memref<vector<2x3xf32>>
}
// unlike MLIR (failure): it leaves invalid IR for the reduction.
// ----- output -----
module {
  func.func @stay(%arg0: vector<[2]x2xf32>, %arg1: vector<2xf8E5M2>, %arg2: vector<2xi1>, %arg3: memref<2x3xf32>) -> (vector<2x[2]xf32>, f8E5M2, memref<vector<2x3xf32>>) {
    %0 = vector.transpose %arg0, [1, 0] : vector<[2]x2xf32> to vector<2x[2]xf32>
    %1 = vector.mask %arg2 { vector.reduction <add>, %arg1 : vector<2xf8E5M2> into f8E5M2 } : vector<2xi1> -> f8E5M2
    %2 = vector.type_cast %arg3 : memref<2x3xf32> to memref<vector<2x3xf32>>
    return %0, %1, %2 : vector<2x[2]xf32>, f8E5M2, memref<vector<2x3xf32>>
  }
}
