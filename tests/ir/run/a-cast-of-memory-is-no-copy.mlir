// command: run
// status: 1
func.func @main() {
  %memory = memref.alloca() : memref<2xi32>
  %floats = arith.bitcast %memory : memref<2xi32> to memref<2xf32>
  return
}
// ----- errors -----
<stdin>:5:13: error: 'arith.bitcast' cannot be evaluated
  %floats = arith.bitcast %memory : memref<2xi32> to memref<2xf32>
            ^
