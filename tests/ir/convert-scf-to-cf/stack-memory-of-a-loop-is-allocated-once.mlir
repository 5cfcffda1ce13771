// flags: --convert-scf-to-cf --allow-unregistered-dialect
func.func @f(%c: i1, %n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    scf.if %c {
      %scratch = memref.alloca() : memref<256xi64>
      "test.fill"(%scratch) : (memref<256xi64>) -> ()
    }
  }
  return
}
// unlike MLIR (sound): MLIR allocates it on each turn, and its counter may wrap
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: index) {
    %alloca = memref.alloca() : memref<256xi64>
    cf.br ^bb1(%arg2 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb4
    %1 = arith.cmpi slt, %0, %arg1 : index
    cf.cond_br %1, ^bb2, ^bb5
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg0, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    "test.fill"(%alloca) : (memref<256xi64>) -> ()
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    %2 = arith.subi %arg1, %0 : index
    %3 = arith.minui %2, %arg2 : index
    %4 = arith.addi %0, %3 : index
    cf.br ^bb1(%4 : index)
  ^bb5:  // pred: ^bb1
    return
  }
}
