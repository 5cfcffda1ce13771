// flags: --convert-cf-to-llvm
func.func @f(%c: i1) -> i1 {
  cf.assert %c, "100% sure"
  return %c : i1
}
// unlike MLIR (sound): the message goes to standard error, after what was printed before, and is not lost in a buffer.
// ----- output -----
module {
  llvm.func @abort()
  llvm.func @dprintf(i32, !llvm.ptr, ...) -> i32
  llvm.func @fflush(!llvm.ptr) -> i32
  llvm.mlir.global private constant @mica.string.0("100%% sure\0A\00") {addr_space = 0 : i32}
  func.func @f(%arg0: i1) -> i1 {
    llvm.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg0 : i1
  ^bb2:  // pred: ^bb0
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.call @fflush(%0) : (!llvm.ptr) -> i32
    %2 = llvm.mlir.constant(2 : i32) : i32
    %3 = llvm.mlir.addressof @mica.string.0 : !llvm.ptr
    %4 = llvm.call @dprintf(%2, %3) vararg(!llvm.func<i32 (i32, ptr, ...)>) : (i32, !llvm.ptr) -> i32
    llvm.call @abort() : () -> ()
    llvm.unreachable
  }
}
