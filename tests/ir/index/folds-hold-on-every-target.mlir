// flags: --canonicalize
func.func @arithmetic() -> (index, index, index, index, index, index, index, index, index) {
  %a = index.constant -7
  %b = index.constant 2
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.ceildivs %a, %b
  %r5 = index.floordivs %a, %b
  %r6 = index.rems %a, %b
  %r7 = index.maxs %a, %b
  %r8 = index.minu %a, %b
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : index, index, index, index, index, index, index, index, index
}
func.func @bits() -> (index, index, index, index, index, index, index) {
  %a = index.constant 45
  %b = index.constant 3
  %r0 = index.and %a, %b
  %r1 = index.or %a, %b
  %r2 = index.xor %a, %b
  %r3 = index.shl %a, %b
  %r4 = index.shru %a, %b
  %r5 = index.ceildivu %a, %b
  %r6 = index.remu %a, %b
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : index, index, index, index, index, index, index
}
func.func @casts_and_comparisons() -> (i64, i16, i1, i1, index) {
  %a = index.constant -7
  %b = index.constant 2
  %far = index.constant 64
  %r0 = index.casts %a : index to i64
  %r1 = index.castu %a : index to i16
  %r2 = index.cmp slt(%a, %b)
  %r3 = index.cmp ult(%a, %b)
  %r4 = index.shl %b, %far
  return %r0, %r1, %r2, %r3, %r4 : i64, i16, i1, i1, index
}
func.func @identities(%x: index) -> (index, index, index, index, index, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %r0 = index.add %zero, %x
  %r1 = index.mul %x, %one
  %r2 = index.mul %x, %zero
  %r3 = index.divu %x, %one
  %r4 = index.and %x, %zero
  %r5 = index.cmp uge(%x, %x)
  return %r0, %r1, %r2, %r3, %r4, %r5 : index, index, index, index, index, i1
}
func.func @gathered(%x: index) -> (index, index, i1, i1) {
  %a = index.constant 3
  %b = index.constant 5
  %sum = index.add %x, %a
  %top = index.maxs %x, %b
  %r0 = index.add %sum, %b
  %r1 = index.maxs %top, %a
  %r2 = index.cmp sgt(%top, %a)
  %r3 = index.cmp eq(%top, %a)
  return %r0, %r1, %r2, %r3 : index, index, i1, i1
}
func.func @equal_difference(%x: index, %y: index) -> (i1, i1) {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %r0 = index.cmp eq(%d, %zero)
  %r1 = index.cmp ne(%zero, %d)
  return %r0, %r1 : i1, i1
}
// unlike MLIR (stronger): more casts, shifts and identities fold
// ----- output -----
module {
  func.func @arithmetic() -> (index, index, index, index, index, index, index, index, index) {
    %idx-5 = index.constant -5
    %idx-9 = index.constant -9
    %idx-14 = index.constant -14
    %idx-3 = index.constant -3
    %idx-4 = index.constant -4
    %idx-1 = index.constant -1
    %idx2 = index.constant 2
    return %idx-5, %idx-9, %idx-14, %idx-3, %idx-3, %idx-4, %idx-1, %idx2, %idx2 : index, index, index, index, index, index, index, index, index
  }
  func.func @bits() -> (index, index, index, index, index, index, index) {
    %idx1 = index.constant 1
    %idx47 = index.constant 47
    %idx46 = index.constant 46
    %idx360 = index.constant 360
    %idx5 = index.constant 5
    %idx15 = index.constant 15
    %idx0 = index.constant 0
    return %idx1, %idx47, %idx46, %idx360, %idx5, %idx15, %idx0 : index, index, index, index, index, index, index
  }
  func.func @casts_and_comparisons() -> (i64, i16, i1, i1, index) {
    %c-7_i64 = arith.constant -7 : i64
    %c-7_i16 = arith.constant -7 : i16
    %true = index.bool.constant true
    %false = index.bool.constant false
    %0 = ub.poison : index
    return %c-7_i64, %c-7_i16, %true, %false, %0 : i64, i16, i1, i1, index
  }
  func.func @identities(%arg0: index) -> (index, index, index, index, index, i1) {
    %idx0 = index.constant 0
    %true = index.bool.constant true
    return %arg0, %arg0, %idx0, %arg0, %idx0, %true : index, index, index, index, index, i1
  }
  func.func @gathered(%arg0: index) -> (index, index, i1, i1) {
    %false = index.bool.constant false
    %true = index.bool.constant true
    %idx5 = index.constant 5
    %idx8 = index.constant 8
    %0 = index.add %arg0, %idx8
    %1 = index.maxs %arg0, %idx5
    return %0, %1, %true, %false : index, index, i1, i1
  }
  func.func @equal_difference(%arg0: index, %arg1: index) -> (i1, i1) {
    %0 = index.cmp eq(%arg0, %arg1)
    %1 = index.cmp ne(%arg1, %arg0)
    return %0, %1 : i1, i1
  }
}
