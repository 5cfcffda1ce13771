// flags: --pass-pipeline="builtin.module(func.func(affine-loop-fusion{compute-tolerance=much}))"
// status: 1
func.func @f() {
  return
}
// ----- errors -----
<stdin>:3:1: error: affine-loop-fusion needs a compute-tolerance of at least 0, not 'much'
func.func @f() {
^
