// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func @f(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  cf.br ^again(%x : i8)
^again(%n: i8):
  %next = arith.maxsi %n, %zero : i8
  %negative = arith.cmpi slt, %next, %zero : i8
  cf.cond_br %negative, ^again(%next : i8), ^done
^done:
  return %n : i8
}
// ----- errors -----
<stdin>:7:11: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %next = arith.maxsi %n, %zero : i8
          ^
mica: note: before, @f(-12) returns (-12)
mica: note: after, @f(-12) stops: 'arith.cmpi' is past the limit of 200000 steps
