// flags: --pass-pipeline="builtin.module(func.func(affine-loop-normalize,affine-loop-unroll{unroll-factor=-1}))" --remarks-filter=affine-.* -o /dev/null
func.func @four_turns(%m: memref<index>) {
  affine.for %i = -9223372036854775807 to 9223372036854775807 step 4611686018427387904 {
    affine.store %i, %m[] : memref<index>
  }
  return
}
// ----- errors -----
<stdin>:3:3: remark: [Missed] Category:affine-loop-normalize | Function=four_turns | 'affine.for' is not normalized: a step is too large
  affine.for %i = -9223372036854775807 to 9223372036854775807 step 4611686018427387904 {
  ^
<stdin>:3:3: remark: [Missed] Category:affine-loop-unroll | Function=four_turns | 'affine.for' is not unrolled fully: its step is too large
  affine.for %i = -9223372036854775807 to 9223372036854775807 step 4611686018427387904 {
  ^
