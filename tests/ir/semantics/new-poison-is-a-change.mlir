// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func @f(%x: vector<2xi8>) -> vector<2xi8> {
  %far = arith.constant dense<100> : vector<2xi8>
  %0 = arith.minui %x, %far : vector<2xi8>
  return %0 : vector<2xi8>
}
// ----- errors -----
<stdin>:5:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.minui $x $y) -> (arith.shli $x $y)
  %0 = arith.minui %x, %far : vector<2xi8>
       ^
mica: note: before, @f([2, 4]) returns ([2, 4])
mica: note: after, @f([2, 4]) returns ([poison, poison])
