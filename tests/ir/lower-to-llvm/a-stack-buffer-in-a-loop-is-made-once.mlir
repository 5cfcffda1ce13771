// flags: --lower-to-llvm=convention=plain
func.func private @keep(memref<f32>)
func.func @f(%x: f32) {
  cf.br ^loop
^loop:
  %own = memref.alloca() {alignment = 32} : memref<f32>
  memref.store %x, %own[] : memref<f32>
  %kept = memref.alloca() : memref<f32>
  call @keep(%kept) : (memref<f32>) -> ()
  cf.br ^loop
^never(%i: index, %m: memref<f32>):
  call @keep(%m) : (memref<f32>) -> ()
  return
}
// ----- output -----
module {
  llvm.func @keep(!llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: f32) {
    %0 = llvm.mlir.constant(1 : i64) : i64
    %1 = llvm.alloca %0 x f32 {alignment = 32 : i64} : (i64) -> !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.store %arg0, %1 : f32, !llvm.ptr
    %2 = llvm.mlir.constant(1 : i64) : i64
    %3 = llvm.alloca %2 x f32 : (i64) -> !llvm.ptr
    llvm.call @keep(%3) : (!llvm.ptr) -> ()
    llvm.br ^bb1
  ^bb2(%4: i64, %5: !llvm.ptr, %6: !llvm.ptr, %7: i64):  // no predecessors
    %8 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
    %9 = llvm.insertvalue %5, %8[0] : !llvm.struct<(ptr, ptr, i64)> 
    %10 = llvm.insertvalue %6, %9[1] : !llvm.struct<(ptr, ptr, i64)> 
    %11 = llvm.insertvalue %7, %10[2] : !llvm.struct<(ptr, ptr, i64)> 
    %12 = llvm.extractvalue %11[1] : !llvm.struct<(ptr, ptr, i64)> 
    llvm.call @keep(%12) : (!llvm.ptr) -> ()
    llvm.return
  }
}
