// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func @f(%row: memref<20xi8>, %y: i8) {
  %at = arith.constant 12 : index
  %x = memref.load %row[%at] : memref<20xi8>
  %0 = arith.maxsi %x, %y : i8
  memref.store %0, %row[%at] : memref<20xi8>
  return
}
// ----- errors -----
<stdin>:6:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %x, %y : i8
       ^
mica: note: before, @f([2, 4, 0, 3, 7, 1, 0, 3, ...], 6) returns () and leaves in memory [..., 1, 6, 5, 5, 4, 7, 4, 0, ...]
mica: note: after, @f([2, 4, 0, 3, 7, 1, 0, 3, ...], 6) returns () and leaves in memory [..., 1, 2, 5, 5, 4, 7, 4, 0, ...]
