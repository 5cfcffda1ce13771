// flags: --sroa --mem2reg
llvm.func @sees(!llvm.ptr)
llvm.func @f(%x: i32, %i: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %passed = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.call @sees(%passed) : (!llvm.ptr) -> ()
  %volatile = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.store volatile %x, %volatile : i32, !llvm.ptr
  %varying = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %varying[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %x, %p : i32, !llvm.ptr
  %overrun = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %q = llvm.getelementptr %overrun[6] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %q : i32, !llvm.ptr
  llvm.return
}
// ----- output -----
module {
  llvm.func @sees(!llvm.ptr)
  llvm.func @f(%arg0: i32, %arg1: i64) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
    llvm.call @sees(%1) : (!llvm.ptr) -> ()
    %2 = llvm.alloca %0 x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
    llvm.store volatile %arg0, %2 : i32, !llvm.ptr
    %3 = llvm.alloca %0 x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
    %4 = llvm.getelementptr %3[%arg1] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    llvm.store %arg0, %4 : i32, !llvm.ptr
    %5 = llvm.alloca %0 x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
    %6 = llvm.getelementptr %5[6] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %arg0, %6 : i32, !llvm.ptr
    llvm.return
  }
}
