// flags: --canonicalize
// status: 1
func.func @f(%x: i32) -> i32 {
  %twice = buggy.double %x : i32
  return %twice : i32
}
// ----- errors -----
<stdin>: error: 'builtin.module' never settles, since rewrites undo each other
<stdin>:4:12: note: 'expand-double' keeps applying here
  %twice = buggy.double %x : i32
           ^
<stdin>:4:12: note: 'spot-double' keeps applying here
