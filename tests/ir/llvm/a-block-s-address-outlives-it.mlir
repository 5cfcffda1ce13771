// flags: --canonicalize
llvm.func @f() -> !llvm.ptr {
  %never = llvm.mlir.constant(false) : i1
  %address = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
  llvm.cond_br %never, ^tagged, ^done
^tagged:
  llvm.blocktag <id = 0>
  llvm.br ^done
^done:
  llvm.return %address : !llvm.ptr
}
// unlike MLIR (stronger): a branch on a constant is taken.
// ----- output -----
module {
  llvm.func @f() -> !llvm.ptr {
    %0 = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // pred: ^bb0
    llvm.return %0 : !llvm.ptr
  }
}
