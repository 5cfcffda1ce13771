// flags: --sccp --mlir-print-local-scope
func.func @f(%a: index) -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %chosen = affine.if affine_set<(i) : (i - 4 >= 0)>(%c3) -> index { affine.yield %a : index } else { affine.yield %c3 : index }
  %never = affine.for %i = 5 to %c3 iter_args(%x = %c3) -> index { affine.yield %a : index }
  %once = affine.for %i = 0 to 1 iter_args(%x = %c3) -> index {
    %next = arith.muli %x, %x : index
    affine.yield %next : index
  }
  return %chosen, %never, %once : index, index, index
}
// unlike MLIR (stronger): it does not look at a condition, nor at bounds that are values.
// ----- output -----
module {
  func.func @f(%arg0: index) -> (index, index, index) {
    %c3 = arith.constant 3 : index
    %c9 = arith.constant 9 : index
    return %c3, %c3, %c9 : index, index, index
  }
}
