// flags: --mem2reg
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %sum = memref.alloca() : memref<i8>
  %temporary = memref.alloca() : memref<i8>
  memref.store %x, %sum[] : memref<i8>
  cf.br ^loop
^loop:
  %a = memref.load %sum[] : memref<i8>
  memref.store %a, %temporary[] : memref<i8>
  cf.cond_br %c, ^add, ^join
^add:
  %b = memref.load %temporary[] : memref<i8>
  %more = arith.addi %b, %y : i8
  memref.store %more, %sum[] : memref<i8>
  cf.br ^join
^join:
  cf.switch %y : i8, [default: ^loop, 0: ^end, 1: ^loop]
^end:
  %r = memref.load %sum[] : memref<i8>
  return %r : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
    cf.br ^bb1(%arg1 : i8)
  ^bb1(%0: i8):  // 3 preds: ^bb0, ^bb3, ^bb3
    cf.cond_br %arg0, ^bb2, ^bb3(%0 : i8)
  ^bb2:  // pred: ^bb1
    %1 = arith.addi %0, %arg2 : i8
    cf.br ^bb3(%1 : i8)
  ^bb3(%2: i8):  // 2 preds: ^bb1, ^bb2
    cf.switch %arg2 : i8, [
      default: ^bb1(%2 : i8),
      0: ^bb4,
      1: ^bb1(%2 : i8)
    ]
  ^bb4:  // pred: ^bb3
    return %2 : i8
  }
}
