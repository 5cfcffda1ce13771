// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))" --remarks-filter=affine-loop-unroll -o /dev/null
func.func @f(%n: index) {
  affine.for %i = 0 to %n {
  }
  affine.for %i = 0 to 300000 {
  }
  affine.for %i = 0 to 4 {
    %cell = memref.alloca() : memref<f32>
  }
  return
}
// ----- errors -----
<stdin>:3:3: remark: [Missed] Category:affine-loop-unroll | Function=f | 'affine.for' is not unrolled fully: its number of turns is no constant
  affine.for %i = 0 to %n {
  ^
<stdin>:5:3: remark: [Missed] Category:affine-loop-unroll | Function=f | 'affine.for' is not unrolled fully: its copies would be too large
  affine.for %i = 0 to 300000 {
  ^
<stdin>:7:3: remark: [Missed] Category:affine-loop-unroll | Function=f | 'affine.for' is not unrolled fully: its stack memory would pile up
  affine.for %i = 0 to 4 {
  ^
