// flags: --convert-scf-to-cf
func.func private @fill(memref<?xi64>)
func.func @dynamic_goes_to_the_heap(%n: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %row = memref.alloca(%i) {alignment = 64} : memref<?xi64>
    func.call @fill(%row) : (memref<?xi64>) -> ()
  }
  return
}
func.func @fixed_leaves_an_inner_while(%n: index, %c: i1) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    scf.while : () -> () {
      %cell = memref.alloca() : memref<i1>
      memref.store %c, %cell[] : memref<i1>
      %more = memref.load %cell[] : memref<i1>
      scf.condition(%more)
    } do {
      scf.yield
    }
  }
  return
}
func.func @what_escapes_its_block_gets_a_warning(%n: index, %c: i1, %other: memref<?xi64>) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %chosen = scf.if %c -> memref<?xi64> {
      %row = memref.alloca(%i) : memref<?xi64>
      scf.yield %row : memref<?xi64>
    } else {
      scf.yield %other : memref<?xi64>
    }
    func.call @fill(%chosen) : (memref<?xi64>) -> ()
  }
  return
}
// unlike MLIR (sound): MLIR leaves each turn's memory on the stack until the function returns
// ----- output -----
module {
  func.func private @fill(memref<?xi64>)
  func.func @dynamic_goes_to_the_heap(%arg0: index) {
    %c1 = arith.constant 1 : index
    cf.br ^bb1(%c1 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
    %1 = arith.cmpi slt, %0, %arg0 : index
    cf.cond_br %1, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %alloc = memref.alloc(%0) {alignment = 64 : i64} : memref<?xi64>
    call @fill(%alloc) : (memref<?xi64>) -> ()
    memref.dealloc %alloc : memref<?xi64>
    %2 = arith.addi %0, %c1 : index
    cf.br ^bb1(%2 : index)
  ^bb3:  // pred: ^bb1
    return
  }
  func.func @fixed_leaves_an_inner_while(%arg0: index, %arg1: i1) {
    %alloca = memref.alloca() : memref<i1>
    %c1 = arith.constant 1 : index
    cf.br ^bb1(%c1 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb5
    %1 = arith.cmpi slt, %0, %arg0 : index
    cf.cond_br %1, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb2, ^bb4
    memref.store %arg1, %alloca[] : memref<i1>
    %2 = memref.load %alloca[] : memref<i1>
    cf.cond_br %2, ^bb4, ^bb5
  ^bb4:  // pred: ^bb3
    cf.br ^bb3
  ^bb5:  // pred: ^bb3
    %3 = arith.addi %0, %c1 : index
    cf.br ^bb1(%3 : index)
  ^bb6:  // pred: ^bb1
    return
  }
  func.func @what_escapes_its_block_gets_a_warning(%arg0: index, %arg1: i1, %arg2: memref<?xi64>) {
    %c1 = arith.constant 1 : index
    cf.br ^bb1(%c1 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb5
    %1 = arith.cmpi slt, %0, %arg0 : index
    cf.cond_br %1, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg1, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    %alloca = memref.alloca(%0) : memref<?xi64>
    cf.br ^bb5(%alloca : memref<?xi64>)
  ^bb4:  // pred: ^bb2
    cf.br ^bb5(%arg2 : memref<?xi64>)
  ^bb5(%2: memref<?xi64>):  // 2 preds: ^bb3, ^bb4
    call @fill(%2) : (memref<?xi64>) -> ()
    %3 = arith.addi %0, %c1 : index
    cf.br ^bb1(%3 : index)
  ^bb6:  // pred: ^bb1
    return
  }
}
// ----- errors -----
<stdin>:29:14: warning: 'memref.alloca' may outlive its block, so once its loop is lowered it lasts until the function returns
      %row = memref.alloca(%i) : memref<?xi64>
             ^
