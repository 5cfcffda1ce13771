// flags: --buffer-deallocation-pipeline
func.func private @use(memref<4xf32>)
func.func @f(%n: index, %given: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %given) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %x, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  call @use(%r) : (memref<4xf32>) -> ()
  return
}
func.func @lent(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %r = scf.if %c -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %new = memref.alloc() : memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  memref.copy %a, %r : memref<4xf32> to memref<4xf32>
  return
}
// unlike MLIR (stronger): no addresses are compared
// ----- output -----
module {
  func.func private @use(memref<4xf32>)
  func.func @f(%arg0: index, %arg1: memref<4xf32>) {
    %true = arith.constant true
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %false = arith.constant false
    %0:2 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %arg1, %arg4 = %false) -> (memref<4xf32>, i1) {
      %alloc = memref.alloc() : memref<4xf32>
      memref.copy %arg3, %alloc : memref<4xf32> to memref<4xf32>
      scf.if %arg4 {
        memref.dealloc %arg3 : memref<4xf32>
      }
      scf.yield %alloc, %true : memref<4xf32>, i1
    }
    call @use(%0#0) : (memref<4xf32>) -> ()
    scf.if %0#1 {
      memref.dealloc %0#0 : memref<4xf32>
    }
    return
  }
  func.func @lent(%arg0: i1) {
    %true = arith.constant true
    %alloc = memref.alloc() : memref<4xf32>
    %0 = arith.xori %arg0, %true : i1
    %1 = scf.if %arg0 -> (memref<4xf32>) {
      scf.yield %alloc : memref<4xf32>
    } else {
      %alloc_0 = memref.alloc() : memref<4xf32>
      scf.yield %alloc_0 : memref<4xf32>
    }
    memref.copy %alloc, %1 : memref<4xf32> to memref<4xf32>
    memref.dealloc %alloc : memref<4xf32>
    scf.if %0 {
      memref.dealloc %1 : memref<4xf32>
    }
    return
  }
}
