// flags: --lower-to-llvm=convention=plain
memref.global "private" @stdout : memref<i32> = dense<0>
func.func @local.free() { return }
func.func private @free() { return }
func.func @f(%m: memref<f32>) {
  call @free() : () -> ()
  memref.dealloc %m : memref<f32>
  return
}
// ----- output -----
module {
  llvm.func @free(!llvm.ptr)
  llvm.mlir.global internal @local.stdout(0 : i32) {addr_space = 0 : i32} : i32
  llvm.func @local.free() {
    llvm.return
  }
  llvm.func internal @local1.free() attributes {sym_visibility = "private"} {
    llvm.return
  }
  llvm.func @f(%arg0: !llvm.ptr) {
    llvm.call @local1.free() : () -> ()
    llvm.call @free(%arg0) : (!llvm.ptr) -> ()
    llvm.return
  }
}
