// flags: --canonicalize
!t = tensor<4x4xf32>
!v = vector<2x3xf32>
func.func @forwarded(%t: !t, %v: !v, %w: !v, %x: f32) -> (!v, vector<3x5x2xf32>, !v, vector<f32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %first = vector.transfer_write %v, %t[%zero, %zero] : !v, !t
  %second = vector.transfer_write %w, %first[%two, %zero] : !v, !t
  %same = vector.transfer_read %second[%zero, %zero], %x : !t, !v
  %turned = vector.transfer_read %second[%two, %zero], %x {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : !t, vector<3x5x2xf32>
  %straddling = vector.transfer_read %second[%one, %zero], %x : !t, !v
  %lone = vector.broadcast %x : f32 to vector<f32>
  %third = vector.transfer_write %lone, %t[%one, %one] : vector<f32>, !t
  %back = vector.transfer_read %third[%one, %one], %x : !t, vector<f32>
  return %same, %turned, %straddling, %back : !v, vector<3x5x2xf32>, !v, vector<f32>
}
func.func @may_be_padded(%t: !t, %v: !v, %x: f32, %i: index) -> !v {
  %written = vector.transfer_write %v, %t[%i, %i] : !v, !t
  %read = vector.transfer_read %written[%i, %i], %x : !t, !v
  return %read : !v
}
func.func @put_back(%t: !t, %other: !t, %x: f32, %i: index) -> (!t, !t, !t) {
  %zero = arith.constant 0 : index
  %part = vector.transfer_read %t[%i, %i], %x : !t, !v
  %same = vector.transfer_write %part, %t[%i, %i] : !v, !t
  %mixed = vector.transfer_write %part, %other[%i, %i] : !v, !t
  %whole = vector.transfer_read %t[%zero, %zero], %x : !t, vector<4x4xf32>
  %copy = vector.transfer_write %whole, %other[%zero, %zero] : vector<4x4xf32>, !t
  return %same, %mixed, %copy : !t, !t, !t
}
func.func @overwritten(%t: !t, %v: !v, %w: !v, %i: index, %mask: vector<2x3xi1>) -> !t {
  %hidden = vector.transfer_write %v, %t[%i, %i] : !v, !t
  %partly_hidden = vector.transfer_write %w, %hidden[%i, %i] : !v, !t
  %last = vector.transfer_write %v, %partly_hidden[%i, %i], %mask : !v, !t
  return %last : !t
}
// ----- output -----
module {
  func.func @forwarded(%arg0: tensor<4x4xf32>, %arg1: vector<2x3xf32>, %arg2: vector<2x3xf32>, %arg3: f32) -> (vector<2x3xf32>, vector<3x5x2xf32>, vector<2x3xf32>, vector<f32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = vector.transfer_write %arg1, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<4x4xf32>
    %1 = vector.transfer_write %arg2, %0[%c2, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<4x4xf32>
    %2 = vector.broadcast %arg2 : vector<2x3xf32> to vector<5x2x3xf32>
    %3 = vector.transpose %2, [2, 0, 1] : vector<5x2x3xf32> to vector<3x5x2xf32>
    %4 = vector.transfer_read %1[%c1, %c0], %arg3 {in_bounds = [true, true]} : tensor<4x4xf32>, vector<2x3xf32>
    %5 = vector.broadcast %arg3 : f32 to vector<f32>
    return %arg1, %3, %4, %5 : vector<2x3xf32>, vector<3x5x2xf32>, vector<2x3xf32>, vector<f32>
  }
  func.func @may_be_padded(%arg0: tensor<4x4xf32>, %arg1: vector<2x3xf32>, %arg2: f32, %arg3: index) -> vector<2x3xf32> {
    %0 = vector.transfer_write %arg1, %arg0[%arg3, %arg3] : vector<2x3xf32>, tensor<4x4xf32>
    %1 = vector.transfer_read %0[%arg3, %arg3], %arg2 : tensor<4x4xf32>, vector<2x3xf32>
    return %1 : vector<2x3xf32>
  }
  func.func @put_back(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xf32>, %arg2: f32, %arg3: index) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) {
    %0 = vector.transfer_read %arg0[%arg3, %arg3], %arg2 : tensor<4x4xf32>, vector<2x3xf32>
    %1 = vector.transfer_write %0, %arg1[%arg3, %arg3] : vector<2x3xf32>, tensor<4x4xf32>
    return %arg0, %1, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>
  }
  func.func @overwritten(%arg0: tensor<4x4xf32>, %arg1: vector<2x3xf32>, %arg2: vector<2x3xf32>, %arg3: index, %arg4: vector<2x3xi1>) -> tensor<4x4xf32> {
    %0 = vector.transfer_write %arg2, %arg0[%arg3, %arg3] : vector<2x3xf32>, tensor<4x4xf32>
    %1 = vector.transfer_write %arg1, %0[%arg3, %arg3], %arg4 : vector<2x3xf32>, tensor<4x4xf32>
    return %1 : tensor<4x4xf32>
  }
}
