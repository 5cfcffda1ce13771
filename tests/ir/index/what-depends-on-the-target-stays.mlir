// flags: --canonicalize
func.func @high_bits() -> (index, index, index, index, i1, i64, index) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %minus = index.constant -2
  %far = index.constant 40
  %r0 = index.divu %big, %two
  %r1 = index.shru %minus, %two
  %r2 = index.shl %two, %far
  %r3 = index.maxs %big, %two
  %r4 = index.cmp sgt(%big, %two)
  %r5 = index.castu %minus : index to i64
  %r6 = index.sizeof
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : index, index, index, index, i1, i64, index
}
func.func @undefined() -> (index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %r0 = index.divs %one, %zero
  %r1 = index.remu %one, %zero
  return %r0, %r1 : index, index
}
func.func @a_difference_may_wrap(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %r0 = index.cmp sgt(%d, %zero)
  return %r0 : i1
}
// unlike MLIR (sound): MLIR compares the operands of a difference that may wrap
// ----- output -----
module {
  func.func @high_bits() -> (index, index, index, index, i1, i64, index) {
    %idx4294967296 = index.constant 4294967296
    %idx2 = index.constant 2
    %idx-2 = index.constant -2
    %idx40 = index.constant 40
    %0 = index.divu %idx4294967296, %idx2
    %1 = index.shru %idx-2, %idx2
    %2 = index.shl %idx2, %idx40
    %3 = index.maxs %idx4294967296, %idx2
    %4 = index.cmp sgt(%idx4294967296, %idx2)
    %5 = index.castu %idx-2 : index to i64
    %6 = index.sizeof
    return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, i1, i64, index
  }
  func.func @undefined() -> (index, index) {
    %idx0 = index.constant 0
    %idx1 = index.constant 1
    %0 = index.divs %idx1, %idx0
    %1 = index.remu %idx1, %idx0
    return %0, %1 : index, index
  }
  func.func @a_difference_may_wrap(%arg0: index, %arg1: index) -> i1 {
    %idx0 = index.constant 0
    %0 = index.sub %arg0, %arg1
    %1 = index.cmp sgt(%0, %idx0)
    return %1 : i1
  }
}
