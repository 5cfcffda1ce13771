// flags: --patterns inputs/wrong.rules --check-semantics
// status: 1
func.func @f(%m: memref<?x?xi8>) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = memref.dim %m, %zero : memref<?x?xi8>
  %columns = memref.dim %m, %one : memref<?x?xi8>
  %0 = arith.maxsi %columns, %rows : index
  return %0 : index
}
// ----- errors -----
<stdin>:8:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %columns, %rows : index
       ^
mica: note: before, @f(<8x7>[7, 7, 5, 2, 1, 7, 2, 3, ...]) returns (8) and leaves in memory <8x7>[7, 7, 5, 2, 1, 7, 2, 3, ...]
mica: note: after, @f(<8x7>[7, 7, 5, 2, 1, 7, 2, 3, ...]) returns (7) and leaves in memory <8x7>[7, 7, 5, 2, 1, 7, 2, 3, ...]
