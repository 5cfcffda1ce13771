// flags: --inline
#domain = #llvm.alias_scope_domain<id = "d">
#scope = #llvm.alias_scope<id = "s", domain = #domain>
#loop = #llvm.loop_annotation<mustProgress = true, startLoc = loc(fused<"callee">["a.c":1:1])>
llvm.func internal @callee(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.br ^again
^again:
  %x = llvm.load %p {alias_scopes = [#scope]} : !llvm.ptr -> i1
  llvm.store %x, %q {noalias_scopes = [#scope]} : i1, !llvm.ptr
  llvm.cond_br %x, ^again, ^done {loop_annotation = #loop}
^done:
  llvm.return
}
llvm.func @caller(%p: !llvm.ptr, %q: !llvm.ptr) {
  llvm.call @callee(%p, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
// unlike MLIR (weaker): alias scopes and the places of loops are dropped, not renewed for each copy.
// ----- output -----
#loop_annotation = #llvm.loop_annotation<mustProgress = true>
module {
  llvm.func @caller(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %0 = llvm.load %arg0 : !llvm.ptr -> i1
    llvm.store %0, %arg1 : i1, !llvm.ptr
    llvm.cond_br %0, ^bb1, ^bb2 {loop_annotation = #loop_annotation}
  ^bb2:  // pred: ^bb1
    llvm.br ^bb3
  ^bb3:  // pred: ^bb2
    llvm.return
  }
}
