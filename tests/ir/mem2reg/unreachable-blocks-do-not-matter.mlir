// flags: --mem2reg
func.func @f(%x: i8) -> i8 {
  %slot = memref.alloca() : memref<i8>
  memref.store %x, %slot[] : memref<i8>
  cf.br ^end
^unreachable:
  memref.store %y, %slot[] : memref<i8>
  %y = memref.load %slot[] : memref<i8>
  cf.br ^end
^end:
  %r = memref.load %slot[] : memref<i8>
  return %r : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8) -> i8 {
    cf.br ^bb2
  ^bb1:  // no predecessors
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return %arg0 : i8
  }
}
