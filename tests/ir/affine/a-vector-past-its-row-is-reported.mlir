// command: run
// status: 1
func.func @main() {
  %m = memref.alloc() : memref<3x4xf32>
  %v = affine.vector_load %m[0, 2] : memref<3x4xf32>, vector<3xf32>
  return
}
// ----- errors -----
<stdin>:5:8: error: 'affine.vector_load' is out of bounds: index 4 in dimension 1, whose size is 4
  %v = affine.vector_load %m[0, 2] : memref<3x4xf32>, vector<3xf32>
       ^
