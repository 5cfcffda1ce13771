// flags: --lower-affine
func.func @split(%a: index, %n: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (%n, 4) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}
func.func @invariant_terms_come_first(%a: index, %n: index) {
  affine.for %i = 0 to 8 {
    %0 = affine.linearize_index disjoint [%i, %a, %n] by (8, %n, 4) : index
  }
  return
}
func.func @constants_fold() -> index {
  %c = arith.constant 6 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 4)>(%c)
  return %0 : index
}
// ----- output -----
module {
  func.func @split(%arg0: index, %arg1: index) -> (index, index, index) {
    %c4 = arith.constant 4 : index
    %c4_0 = arith.constant 4 : index
    %0 = arith.muli %arg1, %c4_0 overflow<nsw, nuw> : index
    %c0 = arith.constant 0 : index
    %1 = arith.floordivsi %arg0, %0 : index
    %2 = arith.remsi %arg0, %0 : index
    %3 = arith.cmpi slt, %2, %c0 : index
    %4 = arith.addi %2, %0 overflow<nsw> : index
    %5 = arith.select %3, %4, %2 : index
    %6 = arith.divsi %5, %c4 : index
    %7 = arith.remsi %arg0, %c4 : index
    %8 = arith.cmpi slt, %7, %c0 : index
    %9 = arith.addi %7, %c4 overflow<nsw> : index
    %10 = arith.select %8, %9, %7 : index
    return %1, %6, %10 : index, index, index
  }
  func.func @invariant_terms_come_first(%arg0: index, %arg1: index) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %c8 step %c1 {
      %c4 = arith.constant 4 : index
      %c4_0 = arith.constant 4 : index
      %0 = arith.muli %arg1, %c4_0 overflow<nsw, nuw> : index
      %1 = arith.muli %arg2, %0 overflow<nsw> : index
      %2 = arith.muli %arg0, %c4 overflow<nsw> : index
      %3 = arith.addi %2, %arg1 overflow<nsw> : index
      %4 = arith.addi %3, %1 overflow<nsw> : index
    }
    return
  }
  func.func @constants_fold() -> index {
    %c6 = arith.constant 6 : index
    %c1 = arith.constant 1 : index
    return %c1 : index
  }
}
