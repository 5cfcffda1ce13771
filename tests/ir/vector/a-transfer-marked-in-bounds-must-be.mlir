// command: run
// status: 1
func.func @main() {
  %one = arith.constant 1 : index
  %v = arith.constant dense<7> : vector<4xi32>
  %m = memref.alloca() : memref<3x4xi32>
  vector.transfer_write %v, %m[%one, %one] : vector<4xi32>, memref<3x4xi32>
  vector.transfer_write %v, %m[%one, %one] {in_bounds = [true]} : vector<4xi32>, memref<3x4xi32>
  return
}
// ----- errors -----
<stdin>:8:3: error: 'vector.transfer_write' is out of bounds: index 4 in dimension 1, whose size is 4
  vector.transfer_write %v, %m[%one, %one] {in_bounds = [true]} : vector<4xi32>, memref<3x4xi32>
  ^
