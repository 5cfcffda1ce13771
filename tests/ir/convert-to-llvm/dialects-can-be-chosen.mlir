// flags: --convert-to-llvm=filter-dialects=func,cf
func.func @f(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  cf.br ^done
^done:
  return %y : i32
}
// ----- output -----
module {
  llvm.func @f(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    llvm.br ^bb1
  ^bb1:  // pred: ^bb0
    llvm.return %0 : i32
  }
}
