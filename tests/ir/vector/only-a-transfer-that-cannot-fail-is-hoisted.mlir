// flags: --loop-invariant-code-motion
// unlike MLIR (sound): it hoists a read that may be out of bounds from a loop that may not run
func.func @f(%t: tensor<?xf32>, %m: memref<4xf32>, %x: f32, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %padded = vector.transfer_read %t[%one], %x : tensor<?xf32>, vector<4xf32>
    %trusting = vector.transfer_read %t[%one], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    %changing = vector.transfer_read %m[%zero], %x : memref<4xf32>, vector<4xf32>
    %sum = vector.fma %padded, %trusting, %changing : vector<4xf32>
    vector.transfer_write %sum, %m[%zero] : vector<4xf32>, memref<4xf32>
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<?xf32>, %arg1: memref<4xf32>, %arg2: f32, %arg3: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_read %arg0[%c1], %arg2 : tensor<?xf32>, vector<4xf32>
    scf.for %arg4 = %c0 to %arg3 step %c1 {
      %1 = vector.transfer_read %arg0[%c1], %arg2 {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
      %2 = vector.transfer_read %arg1[%c0], %arg2 : memref<4xf32>, vector<4xf32>
      %3 = vector.fma %0, %1, %2 : vector<4xf32>
      vector.transfer_write %3, %arg1[%c0] : vector<4xf32>, memref<4xf32>
    }
    return
  }
}
