// flags: --inline
llvm.func @use(!llvm.ptr)
llvm.func internal @callee(%copy: !llvm.ptr {llvm.byval = !llvm.array<3 x i32>, llvm.align = 16}) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %local = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.call @use(%local) : (!llvm.ptr) -> ()
  llvm.call tail @use(%copy) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @caller(%p: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  llvm.br ^loop
}
// unlike MLIR (sound): a call that may now see its caller's stack is no longer `tail`.
// ----- output -----
module {
  llvm.func @use(!llvm.ptr)
  llvm.func @caller(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(12 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.alloca %1 x !llvm.array<3 x i32> {alignment = 16 : i64} : (i64) -> !llvm.ptr
    %3 = llvm.alloca %1 x i32 : (i64) -> !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    "llvm.intr.memcpy"(%2, %arg0, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.intr.lifetime.start %3 : !llvm.ptr
    llvm.call @use(%3) : (!llvm.ptr) -> ()
    llvm.call @use(%2) : (!llvm.ptr) -> ()
    llvm.intr.lifetime.end %3 : !llvm.ptr
    llvm.br ^bb1
  }
}
