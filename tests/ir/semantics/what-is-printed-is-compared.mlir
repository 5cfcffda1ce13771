// flags: --patterns inputs/wrong.rules --check-semantics
// status: 1
func.func @f(%x: i8, %y: i8) {
  %0 = arith.maxsi %x, %y : i8
  vector.print str "greatest: "
  vector.print %0 : i8
  return
}
// ----- errors -----
<stdin>:4:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %x, %y : i8
       ^
mica: note: before, @f(2, 4) calls print("greatest: 4\0A") and returns ()
mica: note: after, @f(2, 4) calls print("greatest: 2\0A") and returns ()
