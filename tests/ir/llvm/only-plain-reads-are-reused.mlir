// flags: --cse
llvm.func @f(%p: !llvm.ptr, %out: !llvm.ptr) -> i32 {
  %unused = llvm.load %p : !llvm.ptr -> i64
  %a = llvm.load %p : !llvm.ptr -> i32
  %b = llvm.load %p : !llvm.ptr -> i32
  %flag = llvm.load %out atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %c = llvm.load %p : !llvm.ptr -> i32
  %d = llvm.load volatile %p : !llvm.ptr -> i32
  %e = llvm.load volatile %p : !llvm.ptr -> i32
  %s = llvm.add %a, %b : i32
  %r = llvm.add %s, %c : i32
  llvm.return %r : i32
}
// ----- output -----
module {
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr) -> i32 {
    %0 = llvm.load %arg0 : !llvm.ptr -> i32
    %1 = llvm.load %arg1 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
    %2 = llvm.load %arg0 : !llvm.ptr -> i32
    %3 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %4 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %5 = llvm.add %0, %0 : i32
    %6 = llvm.add %5, %2 : i32
    llvm.return %6 : i32
  }
}
