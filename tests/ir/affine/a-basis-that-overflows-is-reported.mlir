// command: run
// status: 1
func.func @main() {
  %c6 = arith.constant 6 : index
  %0:3 = affine.delinearize_index %c6 into (4294967296, 4294967296) : index, index, index
  return
}
// ----- errors -----
<stdin>:5:10: error: 'affine.delinearize_index' has undefined behaviour on 6
  %0:3 = affine.delinearize_index %c6 into (4294967296, 4294967296) : index, index, index
         ^
