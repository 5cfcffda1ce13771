// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --remarks-filter=affine-loop-unroll-jam -o /dev/null
func.func @f(%rows: index, %x: f32, %goes_on: i1) {
  %m = memref.alloca(%rows) : memref<?x8xf32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[%i, %j] : memref<?x8xf32>
    }
    cf.assert %goes_on, "there is no next row"
  }
  return
}
// ----- errors -----
<stdin>:4:3: remark: [Missed] Category:affine-loop-unroll-jam | Function=f | 'affine.for' is not unrolled and jammed: the next turn would start before one that may never finish
  affine.for %i = 0 to 2 {
  ^
