// flags: --finalize-memref-to-llvm --canonicalize
func.func @f(%from: memref<*xf32>, %to: memref<*xf32>, %c: i1) {
  scf.if %c {
    memref.copy %from, %to : memref<*xf32> to memref<*xf32>
  }
  return
}
// unlike MLIR (stronger): the arguments have fixed places, so the stack need not be saved.
// ----- output -----
module {
  llvm.func @memrefCopy(i64, !llvm.ptr, !llvm.ptr)
  func.func @f(%arg0: memref<*xf32>, %arg1: memref<*xf32>, %arg2: i1) {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.alloca %1 x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
    %3 = llvm.alloca %1 x !llvm.struct<(i64, ptr)> : (i64) -> !llvm.ptr
    scf.if %arg2 {
      %4 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, f32
      %5 = llvm.ptrtoint %4 : !llvm.ptr to i64
      %6 = builtin.unrealized_conversion_cast %arg0 : memref<*xf32> to !llvm.struct<(i64, ptr)>
      llvm.store %6, %3 : !llvm.struct<(i64, ptr)>, !llvm.ptr
      %7 = builtin.unrealized_conversion_cast %arg1 : memref<*xf32> to !llvm.struct<(i64, ptr)>
      llvm.store %7, %2 : !llvm.struct<(i64, ptr)>, !llvm.ptr
      llvm.call @memrefCopy(%5, %3, %2) : (i64, !llvm.ptr, !llvm.ptr) -> ()
    }
    return
  }
}
