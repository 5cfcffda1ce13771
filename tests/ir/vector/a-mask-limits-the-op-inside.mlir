// command: run
!v = vector<4xi32>
!mask = vector<4xi1>
func.func @main() -> (vector<2x3xi1>, !v, !v, !v, tensor<3xi32>, !v, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %padding = arith.constant -1 : i32
  %v = arith.constant dense<[10, 20, 30, 40]> : !v
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %box = vector.create_mask %three, %one : vector<2x3xi1>
  %mask = vector.create_mask %three : !mask
  %padded = vector.mask %mask { vector.transfer_read %t[%zero], %padding {in_bounds = [true]} : tensor<3xi32>, !v }
      : !mask -> !v
  %passed = vector.mask %mask, %v { vector.transfer_read %t[%one], %padding : tensor<3xi32>, !v } : !mask -> !v
  %selected = vector.mask %mask, %v { vector.yield %padded : !v } : !mask -> !v
  %written = vector.mask %mask { vector.transfer_write %v, %t[%zero] {in_bounds = [true]} : !v, tensor<3xi32> }
      : !mask -> tensor<3xi32>
  %odd = arith.constant dense<[false, true, false, true]> : !mask
  %offsets = arith.constant dense<[0, 2, 0, 9]> : !v
  %gathered = vector.mask %mask { vector.gather %t[%zero][%offsets], %odd, %v : tensor<3xi32>, !v, !mask, !v into !v }
      : !mask -> !v
  %sum = vector.mask %mask { vector.reduction <add>, %v : !v into i32 } : !mask -> i32
  %dot = vector.mask %odd {
    vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                     iterator_types = ["reduction"]} %v, %offsets, %padding : !v, !v into i32
  } : !mask -> i32
  return %box, %padded, %passed, %selected, %written, %gathered, %sum, %dot
      : vector<2x3xi1>, !v, !v, !v, tensor<3xi32>, !v, i32, i32
}
// ----- output -----
[[1, 0, 0], [1, 0, 0]]
[1, 2, 3, -1]
[2, 3, -1, 40]
[1, 2, 3, 40]
[10, 20, 30]
[10, 3, 30, 40]
60
399
