llvm.func @personality(...) -> i32
llvm.func fastcc @may_throw(i32 {llvm.signext}) -> i32
llvm.mlir.global private unnamed_addr constant @text("hi\00")
llvm.mlir.global internal thread_local @list() : !llvm.struct<"node", (i32, ptr<1>)> {
  %empty = llvm.mlir.zero : !llvm.struct<"node", (i32, ptr<1>)>
  llvm.return %empty : !llvm.struct<"node", (i32, ptr<1>)>
}
llvm.mlir.alias weak hidden @other_name : !llvm.array<3 x i8> {
  %address = llvm.mlir.addressof @text : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.func @f(%p: !llvm.ptr, %x: i32, %v: vector<4xf32>) -> i32 attributes {personality = @personality} {
  %any = llvm.mlir.zero : !llvm.ptr
  %q = llvm.getelementptr inbounds|nuw %p[%x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<packed (i8, i32)>
  %old = llvm.atomicrmw umax %q, %x syncscope("block") acq_rel : !llvm.ptr, i32
  %tried = llvm.cmpxchg weak %q, %old, %x seq_cst monotonic : !llvm.ptr, i32
  llvm.fence release
  %sum = llvm.add %x, %x overflow<nuw> {overflowFlags = #llvm.overflow<nsw>} : i32
  %w = llvm.shufflevector %v, %v [7, -1] : vector<4xf32>
  %y = llvm.inline_asm has_side_effects "bswap $0", "=r,0" %x : (i32) -> i32
  %z = llvm.call %p(%y) ["deopt"(%x : i32)] : !llvm.ptr, (i32) -> i32
  %r = llvm.invoke fastcc @may_throw(%z) to ^returned unwind ^thrown : (i32) -> i32
^returned:
  llvm.switch %r : i32, ^done(%x : i32) [-1: ^done(%r : i32)]
^thrown:
  %exception = llvm.landingpad cleanup (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
^done(%result: i32):
  llvm.return %result : i32
}
// ----- output -----
module {
  llvm.func @personality(...) -> i32
  llvm.func fastcc @may_throw(i32 {llvm.signext}) -> i32
  llvm.mlir.global private unnamed_addr constant @text("hi\00") {addr_space = 0 : i32}
  llvm.mlir.global internal thread_local @list() {addr_space = 0 : i32} : !llvm.struct<"node", (i32, ptr<1>)> {
    %0 = llvm.mlir.zero : !llvm.struct<"node", (i32, ptr<1>)>
    llvm.return %0 : !llvm.struct<"node", (i32, ptr<1>)>
  }
  llvm.mlir.alias weak hidden @other_name : !llvm.array<3 x i8> {
    %0 = llvm.mlir.addressof @text : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @f(%arg0: !llvm.ptr, %arg1: i32, %arg2: vector<4xf32>) -> i32 attributes {personality = @personality} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.getelementptr inbounds|nuw %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<packed (i8, i32)>
    %2 = llvm.atomicrmw umax %1, %arg1 syncscope("block") acq_rel : !llvm.ptr, i32
    %3 = llvm.cmpxchg weak %1, %2, %arg1 seq_cst monotonic : !llvm.ptr, i32
    llvm.fence release
    %4 = llvm.add %arg1, %arg1 overflow<nuw> {overflowFlags = #llvm.overflow<nsw>} : i32
    %5 = llvm.shufflevector %arg2, %arg2 [7, -1] : vector<4xf32> 
    %6 = llvm.inline_asm has_side_effects "bswap $0", "=r,0" %arg1 : (i32) -> i32
    %7 = llvm.call %arg0(%6) ["deopt"(%arg1 : i32)] : !llvm.ptr, (i32) -> i32
    %8 = llvm.invoke fastcc @may_throw(%7) to ^bb1 unwind ^bb2 : (i32) -> i32
  ^bb1:  // pred: ^bb0
    llvm.switch %8 : i32, ^bb3(%arg1 : i32) [
      -1: ^bb3(%8 : i32)
    ]
  ^bb2:  // pred: ^bb0
    %9 = llvm.landingpad cleanup (catch %0 : !llvm.ptr) : !llvm.struct<(ptr, i32)>
    llvm.resume %9 : !llvm.struct<(ptr, i32)>
  ^bb3(%10: i32):  // 2 preds: ^bb1, ^bb1
    llvm.return %10 : i32
  }
}
