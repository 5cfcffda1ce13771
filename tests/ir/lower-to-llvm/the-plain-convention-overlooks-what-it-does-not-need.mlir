// flags: --lower-to-llvm=convention=plain --canonicalize
func.func @opaque(%m: memref<4xtf32>) attributes {linkage = "mine"} {
  %vague = memref.cast %m : memref<4xtf32> to memref<?xtf32>
  call @sized(%vague) : (memref<?xtf32>) -> ()
  return
}
func.func private @sized(memref<?xtf32>) attributes {llvm.bareptr}
func.func @wrapped() attributes {llvm.emit_c_interface} { return }
func.func @_mlir_ciface_wrapped() { return }
// ----- output -----
module {
  llvm.func @opaque(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(4 : i64) : i64
    llvm.call @sized(%arg0, %0) : (!llvm.ptr, i64) -> ()
    llvm.return
  }
  llvm.func @sized(!llvm.ptr, i64) attributes {sym_visibility = "private"}
  llvm.func @wrapped() {
    llvm.return
  }
  llvm.func @_mlir_ciface_wrapped() {
    llvm.return
  }
}
