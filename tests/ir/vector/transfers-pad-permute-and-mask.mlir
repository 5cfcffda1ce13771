// command: run
!grid = tensor<2x3xi32>
func.func @main() -> (vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<3x2xi32>, vector<i32>, !grid, !grid,
                      !grid, vector<3x3xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %padding = arith.constant -1 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !grid
  %padded = vector.transfer_read %t[%one, %one], %padding : !grid, vector<2x3xi32>
  %turned = vector.transfer_read %t[%zero, %zero], %padding {permutation_map = affine_map<(i, j) -> (j, i)>}
      : !grid, vector<3x2xi32>
  %repeated = vector.transfer_read %t[%zero, %one], %padding {permutation_map = affine_map<(i, j) -> (i, 0)>}
      : !grid, vector<2x2xi32>
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  %masked = vector.transfer_read %t[%zero, %zero], %padding, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
      : !grid, vector<3x2xi32>
  %lone = vector.transfer_read %t[%one, %one], %padding : !grid, vector<i32>
  %clipped = vector.transfer_write %repeated, %t[%one, %one] : vector<2x2xi32>, !grid
  %partly = vector.transfer_write %padded, %t[%zero, %zero], %mask : vector<2x3xi32>, !grid

  %m = memref.alloca() : memref<2x3xi32>
  %rows = vector.type_cast %m : memref<2x3xi32> to memref<2xvector<3xi32>>
  vector.transfer_write %padded, %rows[%zero] : vector<2x3xi32>, memref<2xvector<3xi32>>
  memref.store %padding, %m[%zero, %zero] : memref<2x3xi32>
  %nines = arith.constant dense<9> : vector<3xi32>
  %by_rows = vector.transfer_read %rows[%zero], %nines : memref<2xvector<3xi32>>, vector<3x3xi32>
  return %padded, %turned, %repeated, %masked, %lone, %clipped, %partly, %t, %by_rows
      : vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, vector<3x2xi32>, vector<i32>, !grid, !grid, !grid,
        vector<3x3xi32>
}
// ----- output -----
[[5, 6, -1], [-1, -1, -1]]
[[1, 4], [2, 5], [3, 6]]
[[2, 2], [5, 5]]
[[1, -1], [2, -1], [-1, -1]]
5
[[1, 2, 3], [4, 2, 2]]
[[5, 6, 3], [4, 5, 6]]
[[1, 2, 3], [4, 5, 6]]
[[-1, 6, -1], [-1, -1, -1], [9, 9, 9]]
