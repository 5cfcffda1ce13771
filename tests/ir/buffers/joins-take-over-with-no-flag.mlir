// flags: --buffer-deallocation-pipeline
func.func private @use(memref<4xf32>)
func.func @loop(%n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %first) -> memref<4xf32> {
    %next = scf.if %c -> memref<4xf32> {
      scf.yield %x : memref<4xf32>
    } else {
      %new = memref.alloc() : memref<4xf32>
      memref.copy %x, %new : memref<4xf32> to memref<4xf32>
      scf.yield %new : memref<4xf32>
    }
    scf.yield %next : memref<4xf32>
  }
  call @use(%r) : (memref<4xf32>) -> ()
  return
}
func.func @blocks(%c: i1) {
  %first = memref.alloc() : memref<4xf32>
  cf.br ^head(%first : memref<4xf32>)
^head(%x: memref<4xf32>):
  %new = memref.alloc() : memref<4xf32>
  memref.copy %x, %new : memref<4xf32> to memref<4xf32>
  cf.cond_br %c, ^head(%new : memref<4xf32>), ^exit
^exit:
  call @use(%x) : (memref<4xf32>) -> ()
  return
}
func.func @select(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %s = arith.select %c, %a, %b : memref<4xf32>
  call @use(%s) : (memref<4xf32>) -> ()
  return
}
// unlike MLIR (stronger): no flag is carried and no addresses are compared
// ----- output -----
module {
  func.func private @use(memref<4xf32>)
  func.func @loop(%arg0: index, %arg1: i1) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<4xf32>
    %0 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %alloc) -> (memref<4xf32>) {
      %1 = scf.if %arg1 -> (memref<4xf32>) {
        scf.yield %arg3 : memref<4xf32>
      } else {
        %alloc_0 = memref.alloc() : memref<4xf32>
        memref.copy %arg3, %alloc_0 : memref<4xf32> to memref<4xf32>
        memref.dealloc %arg3 : memref<4xf32>
        scf.yield %alloc_0 : memref<4xf32>
      }
      scf.yield %1 : memref<4xf32>
    }
    call @use(%0) : (memref<4xf32>) -> ()
    memref.dealloc %0 : memref<4xf32>
    return
  }
  func.func @blocks(%arg0: i1) {
    %alloc = memref.alloc() : memref<4xf32>
    cf.br ^bb1(%alloc : memref<4xf32>)
  ^bb1(%0: memref<4xf32>):  // 2 preds: ^bb0, ^bb2
    %alloc_0 = memref.alloc() : memref<4xf32>
    memref.copy %0, %alloc_0 : memref<4xf32> to memref<4xf32>
    cf.cond_br %arg0, ^bb2(%alloc_0 : memref<4xf32>), ^bb3
  ^bb2(%1: memref<4xf32>):  // pred: ^bb1
    memref.dealloc %0 : memref<4xf32>
    cf.br ^bb1(%1 : memref<4xf32>)
  ^bb3:  // pred: ^bb1
    memref.dealloc %alloc_0 : memref<4xf32>
    call @use(%0) : (memref<4xf32>) -> ()
    memref.dealloc %0 : memref<4xf32>
    return
  }
  func.func @select(%arg0: i1) {
    %alloc = memref.alloc() : memref<4xf32>
    %alloc_0 = memref.alloc() : memref<4xf32>
    %0 = arith.select %arg0, %alloc, %alloc_0 : memref<4xf32>
    call @use(%0) : (memref<4xf32>) -> ()
    memref.dealloc %alloc : memref<4xf32>
    memref.dealloc %alloc_0 : memref<4xf32>
    return
  }
}
