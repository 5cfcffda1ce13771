// flags: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))" --remarks-filter=affine-loop-unroll-jam -o /dev/null
func.func @f(%m: memref<10x10xf32>, %x: f32) {
  affine.for %near = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %m[%near, %j + 1] : memref<10x10xf32>
      affine.store %y, %m[%near + 1, %j] : memref<10x10xf32>
    }
  }
  affine.for %far = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %m[%far, %j + 1] : memref<10x10xf32>
      affine.store %y, %m[%far + 2, %j] : memref<10x10xf32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %m[%i, %j] : memref<10x10xf32>
    }
  }
  return
}
// ----- errors -----
<stdin>:3:3: remark: [Missed] Category:affine-loop-unroll-jam | Function=f | 'affine.for' is not unrolled and jammed, because of a flow dependence at distance (1, -1)
  affine.for %near = 0 to 8 {
  ^
<stdin>:6:7: note: first 'affine.store' writes
      affine.store %y, %m[%near + 1, %j] : memref<10x10xf32>
      ^
<stdin>:5:12: note: then 'affine.load' reads
      %y = affine.load %m[%near, %j + 1] : memref<10x10xf32>
           ^
<stdin>:9:3: remark: [Passed] Category:affine-loop-unroll-jam | Function=f | 'affine.for' is unrolled and jammed 2 times
  affine.for %far = 0 to 8 {
  ^
<stdin>:15:3: remark: [Missed] Category:affine-loop-unroll-jam | Function=f | 'affine.for' is not unrolled and jammed: the bounds of an inner loop change from turn to turn
  affine.for %i = 0 to 8 {
  ^
