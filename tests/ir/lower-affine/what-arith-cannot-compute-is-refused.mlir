// flags: --lower-affine --split-input-file
// status: 1
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%i: index) {
  %0 = affine.apply affine_map<(i) -> (i mod -2)>(%i)
  return
}
// unlike MLIR (failure): it crashes after its first error.
// ----- output -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'affine.parallel' is not legal, and no pattern converts it
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 { affine.yield %x : f32 }
       ^
<stdin>:4:8: note: 'lower affine.parallel' on 'affine.parallel' declined: 'arith' cannot reduce by "assign", nor integers that have a sign
<stdin>:9:8: error: d0 mod -2 cannot be computed, since its divisor is not positive
  %0 = affine.apply affine_map<(i) -> (i mod -2)>(%i)
       ^
<stdin>:9:8: error: 'affine.apply' is not legal, and no pattern converts it
  %0 = affine.apply affine_map<(i) -> (i mod -2)>(%i)
       ^
<stdin>:9:8: note: 'fold affine op' on 'affine.apply' declined: it does not fold
<stdin>:9:8: note: 'lower affine.apply' on 'affine.apply' declined: a replacement could not be built
