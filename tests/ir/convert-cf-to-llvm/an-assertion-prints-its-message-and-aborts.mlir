// flags: --convert-cf-to-llvm
func.func @f(%c: i1) -> i1 {
  cf.assert %c, "100% sure"
  return %c : i1
}
// unlike MLIR (sound): the message goes to standard error, after what was printed before, and is not lost in a buffer.
// ----- output -----
module {
  llvm.func @abort()
  llvm.func @write(i32, !llvm.ptr, i64) -> i64
  llvm.func @fflush(!llvm.ptr) -> i32
  llvm.mlir.global private constant @mica.string.0("100% sure\0A\00") {addr_space = 0 : i32}
  func.func @f(%arg0: i1) -> i1 {
    llvm.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg0 : i1
  ^bb2:  // pred: ^bb0
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.call @fflush(%0) : (!llvm.ptr) -> i32
    %2 = llvm.mlir.constant(2 : i32) : i32
    %3 = llvm.mlir.addressof @mica.string.0 : !llvm.ptr
    %4 = llvm.mlir.zero : !llvm.ptr
    %5 = llvm.mlir.constant(10 : i64) : i64
    %6 = llvm.getelementptr %4[%5] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %7 = llvm.ptrtoint %6 : !llvm.ptr to i64
    %8 = llvm.call @write(%2, %3, %7) : (i32, !llvm.ptr, i64) -> i64
    llvm.call @abort() : () -> ()
    llvm.unreachable
  }
}
