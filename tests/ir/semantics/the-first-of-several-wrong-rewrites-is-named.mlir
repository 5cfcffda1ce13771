// flags: --patterns inputs/wrong.rules --check-semantics -p 'builtin.module(func.func(cse,canonicalize))'
// status: 1
func.func @right(%x: i8) -> i8 {
  %0 = arith.xori %x, %x : i8
  return %0 : i8
}
func.func @wrong(%x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.subi %x, %x : i8
  %1 = arith.maxsi %x, %y : i8
  %2 = arith.remsi %x, %y : i8
  return %0, %1, %2 : i8, i8, i8
}
// ----- errors -----
<stdin>:9:8: error: the pass 'canonicalize' changed what @wrong does, at rewrite 3: (arith.maxsi $x $y) -> $x
  %1 = arith.maxsi %x, %y : i8
       ^
mica: note: before, @wrong(2, 4) returns (0, 4, 2)
mica: note: after, @wrong(2, 4) returns (0, 2, 2)
