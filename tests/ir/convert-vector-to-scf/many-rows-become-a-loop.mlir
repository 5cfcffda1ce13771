// flags: --convert-vector-to-scf=lower-tensors --canonicalize --cse
func.func @write(%v: vector<100x4xf32>, %to: tensor<?x4xf32>, %i: index) -> tensor<?x4xf32> {
  %0 = vector.transfer_write %v, %to[%i, %i] : vector<100x4xf32>, tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
// unlike MLIR (order): the constants differ in order, and an index is computed by `arith`.
// ----- output -----
module {
  func.func @write(%arg0: vector<100x4xf32>, %arg1: tensor<?x4xf32>, %arg2: index) -> tensor<?x4xf32> {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c100 = arith.constant 100 : index
    %alloca = memref.alloca() : memref<vector<100x4xf32>>
    memref.store %arg0, %alloca[] : memref<vector<100x4xf32>>
    %0 = vector.type_cast %alloca : memref<vector<100x4xf32>> to memref<100xvector<4xf32>>
    %1 = scf.for %arg3 = %c0 to %c100 step %c1 iter_args(%arg4 = %arg1) -> (tensor<?x4xf32>) {
      %2 = memref.load %0[%arg3] : memref<100xvector<4xf32>>
      %3 = arith.addi %arg2, %arg3 : index
      %dim = tensor.dim %arg1, %c0 : tensor<?x4xf32>
      %4 = arith.cmpi slt, %3, %dim : index
      %5 = scf.if %4 -> (tensor<?x4xf32>) {
        %6 = vector.transfer_write %2, %arg4[%3, %arg2] : vector<4xf32>, tensor<?x4xf32>
        scf.yield %6 : tensor<?x4xf32>
      } else {
        scf.yield %arg4 : tensor<?x4xf32>
      }
      scf.yield %5 : tensor<?x4xf32>
    }
    return %1 : tensor<?x4xf32>
  }
}
