// command: run
func.func @main() -> (index, index, index, index, index, index, f32, i8, i8) {
  %c = arith.constant -7 : index
  %zero = arith.constant 0 : index
  // The counter is -3, 0 and 3, and the even one counts twice.
  %sum = affine.for %i = max affine_map<()[c] -> (c, c ceildiv 2)>()[%c] to 4 step 3 iter_args(%s = %zero) -> index {
    %add = affine.if affine_set<(i) : (i mod 2 == 0)>(%i) -> index {
      %twice = affine.apply affine_map<(i) -> (i * 2 + 200)>(%i)
      affine.yield %twice : index
    } else {
      %once = affine.apply affine_map<(i) -> (i + 100)>(%i)
      affine.yield %once : index
    }
    %next = arith.addi %s, %add : index
    affine.yield %next : index
  }
  %last = affine.for %i = 9223372036854775800 to 9223372036854775807 step 5 iter_args(%s = %zero) -> index {
    affine.yield %i : index
  }
  %d:3 = affine.delinearize_index %c into (2, 3) : index, index, index
  %joined = affine.linearize_index disjoint [%d#0, %d#1, %d#2] by (2, 3) : index
  %two = arith.constant 2.0 : f32
  %p:2 = affine.parallel (%i, %j) = (0, -4) to (3, min(0, 9)) step (1, 2) reduce ("mulf", "maxs") -> (f32, i8) {
    %narrow = arith.index_cast %j : index to i8
    affine.yield %two, %narrow : f32, i8
  }
  %empty = affine.parallel (%i) = (0) to (0) reduce ("mins") -> i8 { affine.yield %p#1 : i8 }
  return %sum, %last, %d#0, %d#1, %d#2, %joined, %p#0, %p#1, %empty : index, index, index, index, index, index, f32, i8, i8
}
// ----- output -----
400
9223372036854775805
-2
1
2
-7
6.400000e+01
-2
127
