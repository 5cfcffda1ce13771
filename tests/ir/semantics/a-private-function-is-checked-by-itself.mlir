// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func private @f(%x: i8, %y: i8) -> i8 {
  %0 = arith.maxsi %x, %y : i8
  return %0 : i8
}
// ----- errors -----
<stdin>:4:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %x, %y : i8
       ^
mica: note: before, @f(2, 4) returns (4)
mica: note: after, @f(2, 4) returns (2)
