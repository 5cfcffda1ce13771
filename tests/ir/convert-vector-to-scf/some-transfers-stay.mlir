// flags: --convert-vector-to-scf=target-rank=2 --allow-unregistered-dialect
func.func @stay(%m: memref<?x?x?xf32>, %t: tensor<?x?x?xf32>, %i: index, %pad: f32, %mask: vector<2x2x2xi1>) {
  %low = vector.transfer_read %m[%i, %i, %i], %pad : memref<?x?x?xf32>, vector<2x2xf32>
  %tensor = vector.transfer_read %t[%i, %i, %i], %pad : tensor<?x?x?xf32>, vector<2x2x2xf32>
  %scalable = vector.transfer_read %m[%i, %i, %i], %pad : memref<?x?x?xf32>, vector<[2]x2x2xf32>
  %masked = vector.mask %mask {
    vector.transfer_read %m[%i, %i, %i], %pad : memref<?x?x?xf32>, vector<2x2x2xf32>
  } : vector<2x2x2xi1> -> vector<2x2x2xf32>
  "test.use"(%low, %tensor, %scalable, %masked) : (vector<2x2xf32>, vector<2x2x2xf32>, vector<[2]x2x2xf32>, vector<2x2x2xf32>) -> ()
  return
}
// unlike MLIR (failure): it puts several ops into the `vector.mask`.
// ----- output -----
module {
  func.func @stay(%arg0: memref<?x?x?xf32>, %arg1: tensor<?x?x?xf32>, %arg2: index, %arg3: f32, %arg4: vector<2x2x2xi1>) {
    %0 = vector.transfer_read %arg0[%arg2, %arg2, %arg2], %arg3 : memref<?x?x?xf32>, vector<2x2xf32>
    %1 = vector.transfer_read %arg1[%arg2, %arg2, %arg2], %arg3 : tensor<?x?x?xf32>, vector<2x2x2xf32>
    %2 = vector.transfer_read %arg0[%arg2, %arg2, %arg2], %arg3 : memref<?x?x?xf32>, vector<[2]x2x2xf32>
    %3 = vector.mask %arg4 { vector.transfer_read %arg0[%arg2, %arg2, %arg2], %arg3 : memref<?x?x?xf32>, vector<2x2x2xf32> } : vector<2x2x2xi1> -> vector<2x2x2xf32>
    "test.use"(%0, %1, %2, %3) : (vector<2x2xf32>, vector<2x2x2xf32>, vector<[2]x2x2xf32>, vector<2x2x2xf32>) -> ()
    return
  }
}
