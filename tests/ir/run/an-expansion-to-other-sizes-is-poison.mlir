// command: run
func.func @main() -> index {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %memory = memref.alloca(%eight) : memref<?xi32>
  %view = memref.expand_shape %memory [[0]] output_shape [%zero] : memref<?xi32> into memref<?xi32>
  %size = memref.dim %view, %zero : memref<?xi32>
  return %size : index
}
// ----- output -----
poison
