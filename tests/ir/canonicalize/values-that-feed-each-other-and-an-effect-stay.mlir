// flags: --canonicalize
func.func @f(%x: i32, %c: i1, %m: memref<i32>) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%a: i32, %b: i32):
  memref.store %a, %m[] : memref<i32>
  %product = arith.muli %a, %b : i32
  cf.cond_br %c, ^loop(%b, %product : i32, i32), ^done
^done:
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i1, %arg2: memref<i32>) {
    cf.br ^bb1(%arg0, %arg0 : i32, i32)
  ^bb1(%0: i32, %1: i32):  // 2 preds: ^bb0, ^bb1
    memref.store %0, %arg2[] : memref<i32>
    %2 = arith.muli %0, %1 : i32
    cf.cond_br %arg1, ^bb1(%1, %2 : i32, i32), ^bb2
  ^bb2:  // pred: ^bb1
    return
  }
}
