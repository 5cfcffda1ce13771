// flags: --mem2reg=region-simplify=false
func.func @f(%c: i1, %x: i8) {
  %slot = memref.alloca() : memref<i8>
  cf.cond_br %c, ^store, ^end
^store:
  memref.store %x, %slot[] : memref<i8>
  cf.br ^end
^end:
  return
}
// unlike MLIR (weaker): a block gets an argument for the slot even if nothing reads it
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i8) {
    %0 = ub.poison : i8
    cf.cond_br %arg0, ^bb1, ^bb2(%0 : i8)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg1 : i8)
  ^bb2(%1: i8):  // 2 preds: ^bb0, ^bb1
    return
  }
}
