// flags: --patterns inputs/wrong.rules --check-semantics
// status: 1
func.func @f(%x: i200) -> i200 {
  %high = arith.constant 0x10000000000000000000000000000000000000000 : i200
  %y = arith.addi %x, %high : i200
  %0 = arith.maxsi %x, %y : i200
  return %0 : i200
}
// ----- errors -----
<stdin>:6:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %x, %y : i200
       ^
mica: note: before, @f(2) returns (1461501637330902918203684832716283019655932542978)
mica: note: after, @f(2) returns (2)
