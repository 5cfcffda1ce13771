// flags: --finalize-memref-to-llvm='use-aligned-alloc use-generic-functions' --canonicalize
func.func @f(%n: index) {
  %m = memref.alloc(%n) : memref<?xvector<16xf32>>
  memref.dealloc %m : memref<?xvector<16xf32>>
  return
}
// unlike MLIR (weaker): a size is rounded up even if it is a multiple of the alignment.
// ----- output -----
module {
  llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)
  llvm.func @_mlir_memref_to_llvm_aligned_alloc(i64, i64) -> !llvm.ptr
  func.func @f(%arg0: index) {
    %0 = llvm.mlir.constant(64 : i64) : i64
    %1 = llvm.mlir.constant(-64 : i64) : i64
    %2 = llvm.mlir.constant(63 : i64) : i64
    %3 = llvm.mlir.zero : !llvm.ptr
    %4 = builtin.unrealized_conversion_cast %arg0 : index to i64
    %5 = llvm.getelementptr %3[%4] : (!llvm.ptr, i64) -> !llvm.ptr, vector<16xf32>
    %6 = llvm.ptrtoint %5 : !llvm.ptr to i64
    %7 = llvm.add %6, %2 : i64
    %8 = llvm.and %7, %1 : i64
    %9 = llvm.call @_mlir_memref_to_llvm_aligned_alloc(%0, %8) : (i64, i64) -> !llvm.ptr
    llvm.call @_mlir_memref_to_llvm_free(%9) : (!llvm.ptr) -> ()
    return
  }
}
