// flags: --lower-to-llvm
memref.global @write : memref<i32>
func.func @dprintf() { return }
func.func @abort(%holds: i1) {
  cf.assert %holds, "unheard"
  return
}
// ----- output -----
module {
  llvm.func @fflush(!llvm.ptr) -> i32
  llvm.mlir.global external @write() {addr_space = 0 : i32} : i32
  llvm.func @dprintf() {
    llvm.return
  }
  llvm.func @abort(%arg0: i1) {
    llvm.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    llvm.return
  ^bb2:  // pred: ^bb0
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.call @fflush(%0) : (!llvm.ptr) -> i32
    llvm.intr.trap
    llvm.unreachable
  }
}
