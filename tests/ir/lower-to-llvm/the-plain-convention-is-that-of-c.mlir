// flags: --lower-to-llvm=convention=plain --canonicalize
func.func private @show(i8 {llvm.zeroext}, i16, ui8, memref<4xf32>, memref<?x2x?xf32>) -> i8
func.func private @strided(memref<f32>, memref<*xf32>)
func.func @is_odd(%x: i32) -> i1 {
  %odd = arith.trunci %x : i32 to i1
  return %odd : i1
}
func.func @main() {
  %m = memref.alloc() {alignment = 64} : memref<3xf32>
  memref.dealloc %m : memref<3xf32>
  return
}
// ----- output -----
module {
  llvm.func @free(!llvm.ptr)
  llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
  llvm.func @show(i8 {llvm.zeroext}, i16 {llvm.signext}, i8 {llvm.zeroext}, !llvm.ptr, !llvm.ptr, i64, i64) -> i8 attributes {sym_visibility = "private"}
  llvm.func @strided(!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @is_odd(%arg0: i32) -> (i1 {llvm.zeroext}) {
    %0 = llvm.trunc %arg0 : i32 to i1
    llvm.return %0 : i1
  }
  llvm.func @main() -> i32 {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(64 : i64) : i64
    %2 = llvm.mlir.constant(-64 : i64) : i64
    %3 = llvm.mlir.constant(63 : i64) : i64
    %4 = llvm.mlir.zero : !llvm.ptr
    %5 = llvm.getelementptr %4[3] : (!llvm.ptr) -> !llvm.ptr, f32
    %6 = llvm.ptrtoint %5 : !llvm.ptr to i64
    %7 = llvm.add %6, %3 : i64
    %8 = llvm.and %7, %2 : i64
    %9 = llvm.call @aligned_alloc(%1, %8) : (i64, i64) -> !llvm.ptr
    llvm.call @free(%9) : (!llvm.ptr) -> ()
    llvm.return %0 : i32
  }
}
