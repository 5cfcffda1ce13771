// flags: --affine-loop-tile=tile-size=4 --remarks-filter=affine-loop-tile -o /dev/null
func.func @steps_in_time(%m: memref<9x9xf32>) {
  affine.for %t = 0 to 100 {
    affine.for %i = 1 to 9 {
      affine.for %j = 1 to 9 {
        %x = affine.load %m[%i - 1, %j] : memref<9x9xf32>
        affine.store %x, %m[%i, %j] : memref<9x9xf32>
      }
    }
  }
  return
}
func.func @triangle(%m: memref<9x9xf32>, %x: f32) {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %m[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
// ----- errors -----
<stdin>:3:3: remark: [Missed] Category:affine-loop-tile | Function=steps_in_time | 'affine.for' is not tiled, because of an anti dependence at distance (1 to 99, -1, 0)
  affine.for %t = 0 to 100 {
  ^
<stdin>:6:14: note: first 'affine.load' reads
        %x = affine.load %m[%i - 1, %j] : memref<9x9xf32>
             ^
<stdin>:7:9: note: then 'affine.store' writes
        affine.store %x, %m[%i, %j] : memref<9x9xf32>
        ^
<stdin>:4:5: remark: [Passed] Category:affine-loop-tile | Function=steps_in_time | 'affine.for' is tiled by 4 x 4
    affine.for %i = 1 to 9 {
    ^
<stdin>:14:3: remark: [Missed] Category:affine-loop-tile | Function=triangle | 'affine.for' is not tiled: the bounds of one loop take the counter of another
  affine.for %i = 0 to 9 {
  ^
