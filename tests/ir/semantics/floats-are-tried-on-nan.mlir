// flags: --patterns inputs/wrong.rules --check-semantics --semantics-trials 200
// status: 1
func.func @f(%x: f32, %y: f32) -> f32 {
  %0 = arith.maximumf %x, %y : f32
  return %0 : f32
}
// ----- errors -----
<stdin>:4:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.maximumf $x $y) -> (arith.maxnumf $x $y)
  %0 = arith.maximumf %x, %y : f32
       ^
mica: note: before, @f(0x7FC00000, -3.71384047E-37) returns (0x7FC00000)
mica: note: after, @f(0x7FC00000, -3.71384047E-37) returns (-3.71384047E-37)
