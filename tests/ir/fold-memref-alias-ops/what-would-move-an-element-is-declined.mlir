// flags: --fold-memref-alias-ops --remarks-filter=.* -o /dev/null
func.func @vectors(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>) {
  %short = memref.subview %m[0, 0] [1, 3] [1, 1] : memref<8x8xf32> to memref<3xf32, strided<[1]>>
  vector.transfer_write %v, %short[%i] : vector<4xf32>, memref<3xf32, strided<[1]>>
  %sparse = memref.subview %m[0, 0] [1, 4] [1, 2] : memref<8x8xf32> to memref<4xf32, strided<[2]>>
  vector.transfer_write %v, %sparse[%i] {in_bounds = [true]} : vector<4xf32>, memref<4xf32, strided<[2]>>
  return
}
func.func @not_affine(%m: memref<8xindex>) {
  affine.for %i = 0 to 4 {
    %offset = affine.load %m[%i] : memref<8xindex>
    %view = memref.subview %m[%offset] [1] [1] : memref<8xindex> to memref<1xindex, strided<[1], offset: ?>>
    affine.store %i, %view[0] : memref<1xindex, strided<[1], offset: ?>>
  }
  return
}
// ----- errors -----
<stdin>:4:3: remark: [Missed] Category:fold-memref-alias-ops | Function=vectors | 'vector.transfer_write' still goes through 'memref.subview', since it may pass the end of the view, where the source goes on
  vector.transfer_write %v, %short[%i] : vector<4xf32>, memref<3xf32, strided<[1]>>
  ^
<stdin>:6:3: remark: [Missed] Category:fold-memref-alias-ops | Function=vectors | 'vector.transfer_write' still goes through 'memref.subview', since the elements of its vector are not adjacent in the view's source
  vector.transfer_write %v, %sparse[%i] {in_bounds = [true]} : vector<4xf32>, memref<4xf32, strided<[2]>>
  ^
<stdin>:13:5: remark: [Missed] Category:fold-memref-alias-ops | Function=not_affine | 'affine.store' still goes through 'memref.subview', since it would not be valid on the view's source
    affine.store %i, %view[0] : memref<1xindex, strided<[1], offset: ?>>
    ^
