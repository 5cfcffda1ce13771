// flags: --inline
func.func private @fill(memref<8xi32>)
func.func private @step() {
  %buffer = memref.alloca() : memref<8xi32>
  call @fill(%buffer) : (memref<8xi32>) -> ()
  return
}
func.func private @through() {
  call @step() : () -> ()
  return
}
func.func @once(%c: i1) {
  scf.if %c {
    func.call @step() : () -> ()
  }
  return
}
func.func @structured(%n: index, %stride: index) {
  scf.for %i = %stride to %n step %stride {
    func.call @through() : () -> ()
  }
  return
}
func.func @branching(%c: i1) {
  cf.br ^loop
^loop:
  call @step() : () -> ()
  cf.cond_br %c, ^loop, ^done
^done:
  return
}
// unlike MLIR (sound): MLIR inlines the allocation into a loop, where it piles up
// ----- output -----
module {
  func.func private @fill(memref<8xi32>)
  func.func private @step() {
    %alloca = memref.alloca() : memref<8xi32>
    call @fill(%alloca) : (memref<8xi32>) -> ()
    return
  }
  func.func @once(%arg0: i1) {
    scf.if %arg0 {
      %alloca = memref.alloca() : memref<8xi32>
      func.call @fill(%alloca) : (memref<8xi32>) -> ()
    }
    return
  }
  func.func @structured(%arg0: index, %arg1: index) {
    scf.for %arg2 = %arg1 to %arg0 step %arg1 {
      func.call @step() : () -> ()
    }
    return
  }
  func.func @branching(%arg0: i1) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    call @step() : () -> ()
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb2:  // pred: ^bb1
    return
  }
}
