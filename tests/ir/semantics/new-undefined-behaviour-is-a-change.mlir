// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func @f(%x: i8, %y: i8) -> i8 {
  %high = arith.constant 64 : i8
  %zero = arith.andi %y, %high : i8
  %0 = arith.maxui %x, %zero : i8
  return %0 : i8
}
// ----- errors -----
<stdin>:6:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxui $x $y) -> (arith.divui $x $y)
  %0 = arith.maxui %x, %zero : i8
       ^
mica: note: before, @f(2, 4) returns (2)
mica: note: after, @f(2, 4) stops: 'arith.divui' has undefined behaviour on 2 and 0
