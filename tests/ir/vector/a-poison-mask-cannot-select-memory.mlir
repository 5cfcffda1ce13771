// command: run
// status: 1
func.func @main() {
  %zero = arith.constant 0 : index
  %v = arith.constant dense<7> : vector<2xi32>
  %mask = ub.poison : vector<2xi1>
  %m = memref.alloca() : memref<2xi32>
  vector.maskedstore %m[%zero], %mask, %v : memref<2xi32>, vector<2xi1>, vector<2xi32>
  return
}
// ----- errors -----
<stdin>:8:3: error: 'vector.maskedstore' uses poison as a mask
  vector.maskedstore %m[%zero], %mask, %v : memref<2xi32>, vector<2xi1>, vector<2xi32>
  ^
