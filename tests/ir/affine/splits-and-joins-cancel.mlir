// flags: --canonicalize --mlir-print-local-scope
func.func @constants() -> (index, index, index) {
  %c = arith.constant -7 : index
  %c4 = arith.constant 4 : index
  %0:2 = affine.delinearize_index %c into (%c4) : index, index
  %1 = affine.linearize_index [%c4, %c] by (10) : index
  return %0#0, %0#1, %1 : index, index, index
}
func.func @idle_digits(%a: index, %b: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %0:3 = affine.delinearize_index %a into (4, 1, 8) : index, index, index
  %1 = affine.linearize_index disjoint [%c0, %a, %b, %b] by (2, 3, 1, 5) : index
  %may_carry = affine.linearize_index [%a, %b, %b] by (3, 1, 5) : index
  return %0#0, %0#1, %0#2, %1, %may_carry : index, index, index, index, index
}
func.func @split_a_join(%a: index, %b: index, %c: index, %n: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (6, %n) : index
  %1:4 = affine.delinearize_index %0 into (2, 3, %n) : index, index, index, index
  return %1#0, %1#1, %1#2, %1#3 : index, index, index, index
}
func.func @digits_may_carry(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index [%a, %b] by (6) : index
  %1:2 = affine.delinearize_index %0 into (6) : index, index
  return %1#0, %1#1 : index, index
}
func.func @join_a_split(%a: index, %b: index, %n: index) -> (index, index, index) {
  %0:2 = affine.delinearize_index %a into (4, %n) : index, index
  %whole = affine.linearize_index [%0#0, %0#1] by (4, %n) : index
  %other_weights = affine.linearize_index [%0#0, %0#1] by (4, 5) : index
  %1:3 = affine.delinearize_index %b into (2, 3, 5) : index, index, index
  %part = affine.linearize_index [%1#1, %1#2, %1#0] by (3, 5, 2) : index
  return %whole, %other_weights, %part : index, index, index
}
// ----- output -----
module {
  func.func @constants() -> (index, index, index) {
    %c-2 = arith.constant -2 : index
    %c1 = arith.constant 1 : index
    %c33 = arith.constant 33 : index
    return %c-2, %c1, %c33 : index, index, index
  }
  func.func @idle_digits(%arg0: index, %arg1: index) -> (index, index, index, index, index) {
    %c0 = arith.constant 0 : index
    %0:2 = affine.delinearize_index %arg0 into (4, 8) : index, index
    %1 = affine.linearize_index disjoint [%arg0, %arg1] by (3, 5) : index
    %2 = affine.linearize_index [%arg0, %arg1, %arg1] by (3, 1, 5) : index
    return %0#0, %c0, %0#1, %1, %2 : index, index, index, index, index
  }
  func.func @split_a_join(%arg0: index, %arg1: index, %arg2: index, %arg3: index) -> (index, index, index, index) {
    %0:2 = affine.delinearize_index %arg1 into (2, 3) : index, index
    return %arg0, %0#0, %0#1, %arg2 : index, index, index, index
  }
  func.func @digits_may_carry(%arg0: index, %arg1: index) -> (index, index) {
    %0 = affine.linearize_index [%arg0, %arg1] by (6) : index
    %1:2 = affine.delinearize_index %0 into (6) : index, index
    return %1#0, %1#1 : index, index
  }
  func.func @join_a_split(%arg0: index, %arg1: index, %arg2: index) -> (index, index, index) {
    %0:2 = affine.delinearize_index %arg0 into (4, %arg2) : index, index
    %1 = affine.linearize_index [%0#0, %0#1] by (4, 5) : index
    %2:2 = affine.delinearize_index %arg1 into (2, 15) : index, index
    %3 = affine.linearize_index [%2#1, %2#0] by (15, 2) : index
    return %arg0, %1, %3 : index, index, index
  }
}
