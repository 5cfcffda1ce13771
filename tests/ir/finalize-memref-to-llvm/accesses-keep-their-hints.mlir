// flags: --finalize-memref-to-llvm
func.func @f(%m: memref<?x4xf32, strided<[?, 1], offset: 3>>, %i: index) {
  %x = memref.load %m[%i, %i] {alignment = 2} : memref<?x4xf32, strided<[?, 1], offset: 3>>
  memref.store %x, %m[%i, %i] {alignment = 64, nontemporal = true} : memref<?x4xf32, strided<[?, 1], offset: 3>>
  return
}
// unlike MLIR (sound): a stride may be negative, so the address has no `nuw`.
// ----- output -----
module {
  func.func @f(%arg0: memref<?x4xf32, strided<[?, 1], offset: 3>>, %arg1: index) {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<?x4xf32, strided<[?, 1], offset: 3>> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %3 = llvm.extractvalue %1[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %4 = llvm.mul %0, %3 overflow<nsw> : i64
    %5 = llvm.mlir.constant(3 : i64) : i64
    %6 = llvm.add %5, %4 overflow<nsw> : i64
    %7 = llvm.add %6, %0 overflow<nsw> : i64
    %8 = llvm.getelementptr inbounds %2[%7] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %9 = llvm.load %8 {alignment = 2 : i64} : !llvm.ptr -> f32
    %10 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %11 = llvm.extractvalue %1[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %12 = llvm.mul %0, %11 overflow<nsw> : i64
    %13 = llvm.mlir.constant(3 : i64) : i64
    %14 = llvm.add %13, %12 overflow<nsw> : i64
    %15 = llvm.add %14, %0 overflow<nsw> : i64
    %16 = llvm.getelementptr inbounds %10[%15] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %9, %16 {alignment = 64 : i64, nontemporal} : f32, !llvm.ptr
    return
  }
}
