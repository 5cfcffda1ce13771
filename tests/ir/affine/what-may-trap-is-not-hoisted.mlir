// flags: --loop-invariant-code-motion --allow-unregistered-dialect --mlir-print-local-scope
func.func @f(%a: index, %n: index) {
  affine.for %i = 0 to %n {
    %by_constant = affine.apply affine_map<()[a] -> (a floordiv 4)>()[%a]
    %by_symbol = affine.apply affine_map<()[a, n] -> (a floordiv n)>()[%a, %n]
    %fixed:2 = affine.delinearize_index %a into (%n, 4) : index, index
    %varying:2 = affine.delinearize_index %a into (4, %n) : index, index
    %huge:3 = affine.delinearize_index %a into (4294967296, 4294967296) : index, index, index
    %counted = affine.for %j = 0 to 4 iter_args(%x = %a) -> index { affine.yield %j : index }
    %may_be_poison = affine.for %j = 0 to %a iter_args(%x = %a) -> index { affine.yield %j : index }
  }
  return
}
// unlike MLIR (sound): it hoists divisions by a value that is zero just when the loop does not run.
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index) {
    %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%arg0]
    %1:2 = affine.delinearize_index %arg0 into (%arg1, 4) : index, index
    %2 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (index) {
      affine.yield %arg2 : index
    }
    affine.for %arg2 = 0 to %arg1 {
      %3 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%arg0, %arg1]
      %4:2 = affine.delinearize_index %arg0 into (4, %arg1) : index, index
      %5:3 = affine.delinearize_index %arg0 into (4294967296, 4294967296) : index, index, index
      %6 = affine.for %arg3 = 0 to %arg0 iter_args(%arg4 = %arg0) -> (index) {
        affine.yield %arg3 : index
      }
    }
    return
  }
}
