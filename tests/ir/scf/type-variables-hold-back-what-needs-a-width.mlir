// flags: --canonicalize --scf-unroll=factor=2 --mem2reg --allow-unregistered-dialect
!count = !builtin.var<"N", integer.signless>
!buffer = !builtin.var<"B", memref>
func.func @f(%low: !count, %high: !count, %buffer: !buffer, %i: index) -> (!count, index) {
  %last = memref.alloca() : memref<!count>
  memref.store %low, %last[] : memref<!count>
  scf.for %n = %low to %high step %low : !count {
    memref.store %n, %last[] : memref<!count>
  }
  %c0 = arith.constant 0 : index
  %size = memref.dim %buffer, %c0 : !buffer
  %r = memref.load %last[] : memref<!count>
  return %r, %size : !count, index
}
// ----- output -----
!B = !builtin.var<"B", memref>
!N = !builtin.var<"N", integer.signless>
module {
  func.func @f(%arg0: !N, %arg1: !N, %arg2: !B, %arg3: index) -> (!N, index) {
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg4 = %arg0 to %arg1 step %arg0 iter_args(%arg5 = %arg0) -> (!N)  : !N {
      scf.yield %arg4 : !N
    }
    %dim = memref.dim %arg2, %c0 : !B
    return %0, %dim : !N, index
  }
}
