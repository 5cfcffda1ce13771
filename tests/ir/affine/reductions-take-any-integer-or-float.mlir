func.func @f(%i: i8, %x: f32) {
  %0:3 = affine.parallel (%j) = (0) to (4) reduce ("maxs", "xori", "minnumf") -> (i8, i8, f32) {
    affine.yield %i, %i, %x : i8, i8, f32
  }
  return
}
// unlike MLIR (failure): it refuses these three, and takes "maxs" only for types that it then cannot lower.
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: f32) {
    %0:3 = affine.parallel (%arg2) = (0) to (4) reduce ("maxs", "xori", "minnumf") -> (i8, i8, f32) {
      affine.yield %arg0, %arg0, %arg1 : i8, i8, f32
    }
    return
  }
}
