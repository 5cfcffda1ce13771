// flags: --cleanup
func.func @f(%c: i1, %x: i32, %m: memref<i32>) -> i32 {
  %sum = arith.addi %x, %x : i32
  %idle = arith.subi %sum, %x : i32
  scf.if %c {
    %idler = arith.muli %idle, %idle : i32
  }
  memref.store %sum, %m[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  %again = arith.addi %x, %x : i32
  %product = arith.muli %again, %x : i32
  return %product : i32
^right:
  %not_dominated = arith.muli %sum, %x : i32
  return %not_dominated : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: memref<i32>) -> i32 {
    %0 = arith.addi %arg1, %arg1 : i32
    memref.store %0, %arg2[] : memref<i32>
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %1 = arith.muli %0, %arg1 : i32
    return %1 : i32
  ^bb2:  // pred: ^bb0
    %2 = arith.muli %0, %arg1 : i32
    return %2 : i32
  }
}
