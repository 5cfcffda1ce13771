// flags: --scf-unroll --affine-loop-unroll=unroll-factor=-1
func.func @f() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  return %c0, %c1 : index, index
^unreachable:
  %a = scf.for %i = %c0 to %c1 step %c1 iter_args(%x = %a) -> index { scf.yield %x : index }
  %b = affine.for %i = 0 to 1 iter_args(%x = %b) -> index { affine.yield %x : index }
  return %a, %b : index, index
}
// ----- output -----
module {
  func.func @f() -> (index, index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    return %c0, %c1 : index, index
  ^bb1:  // no predecessors
    %0 = scf.for %arg0 = %c0 to %c1 step %c1 iter_args(%arg1 = %0) -> (index) {
      scf.yield %arg1 : index
    }
    %1 = affine.for %arg0 = 0 to 1 iter_args(%arg1 = %1) -> (index) {
      affine.yield %arg1 : index
    }
    return %0, %1 : index, index
  }
}
