// flags: --int-range-optimizations --canonicalize --allow-unregistered-dialect --mlir-print-local-scope
func.func @f(%n: index) {
  %c7 = arith.constant 7 : index
  %c15 = arith.constant 15 : index
  affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] {
    %j = affine.apply affine_map<(i) -> (i * 2 + 1)>(%i)
    %always = arith.cmpi sle, %j, %c15 : index
    %unknown = arith.cmpi slt, %i, %c7 : index
    "test.use"(%always, %unknown) : (i1, i1) -> ()
  }
  return
}
// unlike MLIR (failure): it crashes on a bound with several results.
// ----- output -----
module {
  func.func @f(%arg0: index) {
    %c7 = arith.constant 7 : index
    %true = arith.constant true
    affine.for %arg1 = 0 to min affine_map<()[s0] -> (s0, 8)>()[%arg0] {
      %0 = arith.cmpi slt, %arg1, %c7 : index
      "test.use"(%true, %0) : (i1, i1) -> ()
    }
    return
  }
}
