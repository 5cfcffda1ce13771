// flags: --buffer-hoisting
func.func private @use(memref<4xf32>)
func.func @f(%c: i1, %given: memref<4xf32>) {
  %r = scf.if %c -> memref<4xf32> {
    %local = memref.alloc() : memref<4xf32>
    %yielded = memref.alloc() : memref<4xf32>
    scf.yield %yielded : memref<4xf32>
  } else {
    scf.yield %given : memref<4xf32>
  }
  cf.cond_br %c, ^new, ^join(%r : memref<4xf32>)
^new:
  %passed = memref.alloc() : memref<4xf32>
  cf.br ^join(%passed : memref<4xf32>)
^join(%x: memref<4xf32>):
  call @use(%x) : (memref<4xf32>) -> ()
  return
}
// ----- output -----
module {
  func.func private @use(memref<4xf32>)
  func.func @f(%arg0: i1, %arg1: memref<4xf32>) {
    %alloc = memref.alloc() : memref<4xf32>
    %0 = scf.if %arg0 -> (memref<4xf32>) {
      %alloc_1 = memref.alloc() : memref<4xf32>
      scf.yield %alloc : memref<4xf32>
    } else {
      scf.yield %arg1 : memref<4xf32>
    }
    %alloc_0 = memref.alloc() : memref<4xf32>
    cf.cond_br %arg0, ^bb1, ^bb2(%0 : memref<4xf32>)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%alloc_0 : memref<4xf32>)
  ^bb2(%1: memref<4xf32>):  // 2 preds: ^bb0, ^bb1
    call @use(%1) : (memref<4xf32>) -> ()
    return
  }
}
