// flags: --canonicalize
func.func @overflow() -> (i8, i8, i8, i8, i4) {
  %a = arith.constant 100 : i8
  %b = arith.constant 3 : i8
  %r0 = arith.addi %a, %a overflow<nsw> : i8
  %r1 = arith.subi %b, %a overflow<nuw> : i8
  %r2 = arith.muli %a, %b overflow<nuw> : i8
  %r3 = arith.shli %a, %b overflow<nsw> : i8
  %r4 = arith.trunci %a overflow<nuw> : i8 to i4
  return %r0, %r1, %r2, %r3, %r4 : i8, i8, i8, i8, i4
}
func.func @inexact_or_too_far() -> (i8, i8, i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant 3 : i8
  %r0 = arith.divui %a, %b exact : i8
  %r1 = arith.shrsi %a, %b exact : i8
  %r2 = arith.shli %b, %a : i8
  %r3 = arith.shrui %b, %a : i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}
func.func @kept_promises() -> (i8, i8) {
  %a = arith.constant 100 : i8
  %b = arith.constant 2 : i8
  %r0 = arith.addi %a, %a overflow<nuw> : i8
  %r1 = arith.divsi %a, %b exact : i8
  return %r0, %r1 : i8, i8
}
func.func @floats() -> (f32, f32, i8) {
  %zero = arith.constant 0.0 : f32
  %big = arith.constant 300.0 : f32
  %r0 = arith.divf %big, %zero fastmath<ninf> : f32
  %r1 = arith.divf %zero, %zero fastmath<nnan> : f32
  %r2 = arith.fptosi %big : f32 to i8
  return %r0, %r1, %r2 : f32, f32, i8
}
func.func @spreads_but_not_through_select(%x: i8, %c: i1) -> (i8, i8, i8) {
  %p = ub.poison : i8
  %r0 = arith.addi %x, %p : i8
  %r1 = arith.select %c, %x, %p : i8
  %r2 = arith.select %c, %p, %x : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
// unlike MLIR (stronger): a constant that breaks a flag's promise is poison, where MLIR wraps it or leaves the op
// ----- output -----
module {
  func.func @overflow() -> (i8, i8, i8, i8, i4) {
    %0 = ub.poison : i8
    %1 = ub.poison : i4
    return %0, %0, %0, %0, %1 : i8, i8, i8, i8, i4
  }
  func.func @inexact_or_too_far() -> (i8, i8, i8, i8) {
    %0 = ub.poison : i8
    return %0, %0, %0, %0 : i8, i8, i8, i8
  }
  func.func @kept_promises() -> (i8, i8) {
    %c-56_i8 = arith.constant -56 : i8
    %c50_i8 = arith.constant 50 : i8
    return %c-56_i8, %c50_i8 : i8, i8
  }
  func.func @floats() -> (f32, f32, i8) {
    %0 = ub.poison : f32
    %1 = ub.poison : i8
    return %0, %0, %1 : f32, f32, i8
  }
  func.func @spreads_but_not_through_select(%arg0: i8, %arg1: i1) -> (i8, i8, i8) {
    %0 = ub.poison : i8
    return %0, %arg0, %arg0 : i8, i8, i8
  }
}
