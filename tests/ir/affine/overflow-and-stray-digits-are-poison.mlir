// command: run
func.func @main() -> (index, index, index, index) {
  %c6 = arith.constant 6 : index
  %0 = affine.apply affine_map<(i) -> (i * 4611686018427387904)>(%c6)
  %1:2 = affine.delinearize_index %c6 into (2, 3) : index, index
  %2 = affine.linearize_index disjoint [%c6, %c6] by (6) : index
  %3 = affine.linearize_index [%c6, %c6] by (6) : index
  return %0, %1#1, %2, %3 : index, index, index, index
}
// ----- output -----
poison
poison
poison
42
