// flags: --int-range-optimizations
func.func @both(%x: i8) -> (i1, i1, i1, i1, i64) {
  %limit = index.constant 256
  %huge = index.constant 16777216
  %zero = index.constant 0
  %narrow = index.constant 32
  %i = index.castu %x : i8 to index
  %scaled = index.mul %i, %huge
  %bits = index.sizeof
  %half = index.shrs %scaled, %i
  %r0 = index.cmp ult(%i, %limit)
  %r1 = index.cmp sge(%bits, %narrow)
  %r2 = index.cmp sge(%scaled, %zero)
  %r3 = index.cmp sge(%half, %zero)
  %r4 = index.casts %scaled : index to i64
  return %r0, %r1, %r2, %r3, %r4 : i1, i1, i1, i1, i64
}
// unlike MLIR (weaker): an op that only fed a decided comparison is left for a later pass
// ----- output -----
module {
  func.func @both(%arg0: i8) -> (i1, i1, i1, i1, i64) {
    %idx16777216 = index.constant 16777216
    %idx0 = index.constant 0
    %true = index.bool.constant true
    %0 = index.castu %arg0 : i8 to index
    %1 = index.mul %0, %idx16777216
    %2 = index.sizeof
    %3 = index.shrs %1, %0
    %4 = index.cmp sge(%1, %idx0)
    %5 = index.cmp sge(%3, %idx0)
    %6 = index.casts %1 : index to i64
    return %true, %true, %4, %5, %6 : i1, i1, i1, i1, i64
  }
}
