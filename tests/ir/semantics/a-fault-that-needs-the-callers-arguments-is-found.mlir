// flags: --patterns inputs/wrong.rules --check-semantics -p 'builtin.module(func.func(canonicalize))'
// status: 1
func.func private @rarely(%x: i32, %y: i32) -> i32 {
  %key = arith.constant 123456 : i32
  %is_key = arith.cmpi eq, %y, %key : i32
  %larger = arith.maxsi %x, %y : i32
  %0 = arith.select %is_key, %larger, %y : i32
  return %0 : i32
}
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %key = arith.constant 123456 : i32
  %0 = call @rarely(%one, %key) : (i32, i32) -> i32
  return %0 : i32
}
// ----- errors -----
<stdin>:6:13: error: the pass 'canonicalize' changed what @main does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %larger = arith.maxsi %x, %y : i32
            ^
mica: note: before, @main() returns (123456)
mica: note: after, @main() returns (1)
