// flags: --mem2reg
func.func @f(%c: i1, %n: index, %step: index) -> index {
  %c0 = arith.constant 0 : index
  %sum = memref.alloca() : memref<1xindex>
  %limit = memref.alloca() : memref<index>
  memref.store %c0, %sum[%c0] : memref<1xindex>
  memref.store %n, %limit[] : memref<index>
  scf.while : () -> () {
    %a = memref.load %sum[%c0] : memref<1xindex>
    %b = memref.load %limit[] : memref<index>
    %go = arith.cmpi slt, %a, %b : index
    scf.condition(%go)
  } do {
    scf.for %i = %c0 to %n step %step {
      scf.if %c {
        %a = memref.load %sum[%c0] : memref<1xindex>
        %b = arith.addi %a, %i : index
        memref.store %b, %sum[%c0] : memref<1xindex>
      }
    }
    scf.yield
  }
  %r = memref.load %sum[%c0] : memref<1xindex>
  return %r : index
}
// unlike MLIR (stronger): slots are promoted through the regions of scf
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = scf.while (%arg3 = %c0) : (index) -> index {
      %1 = arith.cmpi slt, %arg3, %arg1 : index
      scf.condition(%1) %arg3 : index
    } do {
    ^bb0(%arg3: index):
      %1 = scf.for %arg4 = %c0 to %arg1 step %arg2 iter_args(%arg5 = %arg3) -> (index) {
        %2 = scf.if %arg0 -> (index) {
          %3 = arith.addi %arg5, %arg4 : index
          scf.yield %3 : index
        } else {
          scf.yield %arg5 : index
        }
        scf.yield %2 : index
      }
      scf.yield %1 : index
    }
    return %0 : index
  }
}
