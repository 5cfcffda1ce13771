// flags: --canonicalize --allow-unregistered-dialect --mlir-print-local-scope
%0 = affine.apply affine_map<()[a] -> (a + 1)>()[%1]
%1 = affine.apply affine_map<()[a] -> (a * 2)>()[%0]
%2 = affine.for %i = 0 to 0 iter_args(%x = %2) -> index { affine.yield %x : index }
%3 = affine.if affine_set<() : (1 >= 0)>() -> index { affine.yield %3 : index } else { affine.yield %0 : index }
%4:2 = affine.delinearize_index %5 into (4) : index, index
%5 = affine.linearize_index disjoint [%4#0, %4#1] by (4) : index
"test.use"(%1, %2, %3, %5) : (index, index, index, index) -> ()
// unlike MLIR (endless): it composes the first two maps for ever.
// ----- output -----
module {
  %0 = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%0]
  %1 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%0]
  %2 = affine.for %arg0 = 0 to 0 iter_args(%arg1 = %2) -> (index) {
    affine.yield %arg1 : index
  }
  %3 = affine.if affine_set<() : (1 >= 0)>() -> index {
    affine.yield %3 : index
  } else {
    affine.yield %0 : index
  }
  %4:2 = affine.delinearize_index %5 into (4) : index, index
  %5 = affine.linearize_index disjoint [%4#0, %4#1] by (4) : index
  "test.use"(%1, %2, %3, %5) : (index, index, index, index) -> ()
}
