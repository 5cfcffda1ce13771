// flags: --patterns inputs/wrong.rules --check-semantics 
// status: 1
func.func private @read() -> i8
func.func private @write(i8)
func.func @f() {
  %x = call @read() : () -> i8
  %y = call @read() : () -> i8
  %0 = arith.maxsi %x, %y : i8
  call @write(%0) : (i8) -> ()
  return
}
// ----- errors -----
<stdin>:8:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maxsi $x $y) -> $x
  %0 = arith.maxsi %x, %y : i8
       ^
mica: note: before, @f() calls @read(), @read(), @write(4) and returns ()
mica: note: after, @f() calls @read(), @read(), @write(2) and returns ()
