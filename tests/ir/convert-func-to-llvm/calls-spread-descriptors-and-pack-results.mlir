// flags: --convert-func-to-llvm
func.func @twice(%m: memref<f32>, %x: i8 {llvm.zeroext}) -> (i8, memref<f32>) {
  %self = constant @twice : (memref<f32>, i8) -> (i8, memref<f32>)
  %y, %n = call_indirect %self(%m, %x) : (memref<f32>, i8) -> (i8, memref<f32>)
  return %y, %n : i8, memref<f32>
}
// ----- output -----
module {
  llvm.func @twice(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i8 {llvm.zeroext}) -> !llvm.struct<(i8, struct<(ptr, ptr, i64)>)> {
    %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
    %1 = llvm.insertvalue %arg0, %0[0] : !llvm.struct<(ptr, ptr, i64)> 
    %2 = llvm.insertvalue %arg1, %1[1] : !llvm.struct<(ptr, ptr, i64)> 
    %3 = llvm.insertvalue %arg2, %2[2] : !llvm.struct<(ptr, ptr, i64)> 
    %4 = llvm.mlir.addressof @twice : !llvm.ptr
    %5 = llvm.extractvalue %3[0] : !llvm.struct<(ptr, ptr, i64)> 
    %6 = llvm.extractvalue %3[1] : !llvm.struct<(ptr, ptr, i64)> 
    %7 = llvm.extractvalue %3[2] : !llvm.struct<(ptr, ptr, i64)> 
    %8 = llvm.call %4(%5, %6, %7, %arg3) : !llvm.ptr, (!llvm.ptr, !llvm.ptr, i64, i8) -> !llvm.struct<(i8, struct<(ptr, ptr, i64)>)>
    %9 = llvm.extractvalue %8[0] : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)> 
    %10 = llvm.extractvalue %8[1] : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)> 
    %11 = llvm.mlir.poison : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)>
    %12 = llvm.insertvalue %9, %11[0] : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)> 
    %13 = llvm.insertvalue %10, %12[1] : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)> 
    llvm.return %13 : !llvm.struct<(i8, struct<(ptr, ptr, i64)>)>
  }
}
