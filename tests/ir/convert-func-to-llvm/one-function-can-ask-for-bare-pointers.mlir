// flags: --convert-func-to-llvm --canonicalize
func.func private @bare(memref<f32>) attributes {llvm.bareptr}
func.func private @variadic(i32) attributes {func.varargs = true}
func.func @f(%m: memref<f32>, %x: i32) {
  call @bare(%m) : (memref<f32>) -> ()
  call @variadic(%x) : (i32) -> ()
  return
}
// unlike MLIR (failure): its call of a variadic function is not valid.
// ----- output -----
module {
  llvm.func @bare(!llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @variadic(i32, ...) attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i32) {
    llvm.call @bare(%arg1) : (!llvm.ptr) -> ()
    llvm.call @variadic(%arg3) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
    llvm.return
  }
}
