// flags: --mem2reg
#v = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">, name = "v">
llvm.func @f(%which: i32, %x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.intr.dbg.declare #v = %a : !llvm.ptr
  llvm.store %one, %a : i32, !llvm.ptr
  llvm.switch %which : i32, ^end [0: ^set, 1: ^end]
^set:
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.br ^end
^end:
  %r = llvm.load %a : !llvm.ptr -> i32
  llvm.intr.lifetime.end %a : !llvm.ptr
  llvm.return %r : i32
}
// ----- output -----
#di_file = #llvm.di_file<"a.c" in "">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "v">
module {
  llvm.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %0 : i32
    llvm.switch %arg0 : i32, ^bb2(%0 : i32) [
      0: ^bb1,
      1: ^bb2(%0 : i32)
    ]
  ^bb1:  // pred: ^bb0
    llvm.intr.dbg.value #di_local_variable = %arg1 : i32
    llvm.br ^bb2(%arg1 : i32)
  ^bb2(%1: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
    llvm.intr.dbg.value #di_local_variable = %1 : i32
    llvm.return %1 : i32
  }
}
