// flags: --canonicalize
llvm.func @use(...)
llvm.func @f(%x: i32, %pair: !llvm.struct<(i32, i32)>) {
  %least = llvm.mlir.constant(-2147483648 : i32) : i32
  %minus = llvm.mlir.constant(-1 : index) : i32
  %none = llvm.mlir.zero : f32
  %wrapped = llvm.add %least, %minus : i32
  %same = llvm.and %x, %minus : i32
  %wide = llvm.zext %minus : i32 to i64
  %below = llvm.icmp "ult" %least, %minus : i32
  %both = llvm.insertvalue %x, %pair[1] : !llvm.struct<(i32, i32)>
  %first = llvm.extractvalue %both[0] : !llvm.struct<(i32, i32)>
  %traps = llvm.sdiv %least, %minus : i32
  %too_far = llvm.shl %least, %minus : i32
  %nan = llvm.fdiv %none, %none : f32
  llvm.call @use(%wrapped, %same, %wide, %below, %first, %traps, %too_far, %nan) vararg(!llvm.func<void (...)>)
      : (i32, i32, i64, i1, i32, i32, i32, f32) -> ()
  llvm.return
}
// unlike MLIR (stronger): it folds little of the dialect's arithmetic.
// ----- output -----
module {
  llvm.func @use(...)
  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, i32)>) {
    %0 = llvm.mlir.constant(-2147483648 : i32) : i32
    %1 = llvm.mlir.constant(-1 : index) : i32
    %2 = llvm.mlir.zero : f32
    %3 = llvm.mlir.constant(2147483647 : i32) : i32
    %4 = llvm.mlir.constant(4294967295 : i64) : i64
    %5 = llvm.mlir.constant(true) : i1
    %6 = llvm.extractvalue %arg1[0] : !llvm.struct<(i32, i32)> 
    %7 = llvm.sdiv %0, %1 : i32
    %8 = llvm.shl %0, %1 : i32
    %9 = llvm.fdiv %2, %2 : f32
    llvm.call @use(%3, %arg0, %4, %5, %6, %7, %8, %9) vararg(!llvm.func<void (...)>) : (i32, i32, i64, i1, i32, i32, i32, f32) -> ()
    llvm.return
  }
}
