// flags: --convert-func-to-llvm --canonicalize
func.func private @theirs(memref<f32>) -> (i32, i32) attributes {llvm.emit_c_interface}
func.func @ours(%m: memref<f32>, %x: i32) -> i32 attributes {llvm.emit_c_interface} {
  return %x : i32
}
// unlike MLIR (weaker): a wrapper takes several results apart and packs them again.
// ----- output -----
module {
  llvm.func private @theirs(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> !llvm.struct<(i32, i32)> attributes {llvm.emit_c_interface, sym_visibility = "private"} {
    %0 = llvm.mlir.poison : !llvm.struct<(i32, i32)>
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
    %3 = llvm.insertvalue %arg0, %2[0] : !llvm.struct<(ptr, ptr, i64)> 
    %4 = llvm.insertvalue %arg1, %3[1] : !llvm.struct<(ptr, ptr, i64)> 
    %5 = llvm.insertvalue %arg2, %4[2] : !llvm.struct<(ptr, ptr, i64)> 
    %6 = llvm.alloca %1 x !llvm.struct<(i32, i32)> : (i64) -> !llvm.ptr
    %7 = llvm.alloca %1 x !llvm.struct<(ptr, ptr, i64)> : (i64) -> !llvm.ptr
    llvm.store %5, %7 : !llvm.struct<(ptr, ptr, i64)>, !llvm.ptr
    llvm.call @_mlir_ciface_theirs(%6, %7) : (!llvm.ptr, !llvm.ptr) -> ()
    %8 = llvm.load %6 : !llvm.ptr -> !llvm.struct<(i32, i32)>
    %9 = llvm.extractvalue %8[0] : !llvm.struct<(i32, i32)> 
    %10 = llvm.extractvalue %8[1] : !llvm.struct<(i32, i32)> 
    %11 = llvm.insertvalue %9, %0[0] : !llvm.struct<(i32, i32)> 
    %12 = llvm.insertvalue %10, %11[1] : !llvm.struct<(i32, i32)> 
    llvm.return %12 : !llvm.struct<(i32, i32)>
  }
  llvm.func @_mlir_ciface_theirs(!llvm.ptr, !llvm.ptr) attributes {llvm.emit_c_interface, sym_visibility = "private"}
  llvm.func @ours(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i32) -> i32 attributes {llvm.emit_c_interface} {
    llvm.return %arg3 : i32
  }
  llvm.func @_mlir_ciface_ours(%arg0: !llvm.ptr, %arg1: i32) -> i32 attributes {llvm.emit_c_interface} {
    %0 = llvm.load %arg0 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64)>
    %1 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64)> 
    %2 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
    %3 = llvm.extractvalue %0[2] : !llvm.struct<(ptr, ptr, i64)> 
    %4 = llvm.call @ours(%1, %2, %3, %arg1) : (!llvm.ptr, !llvm.ptr, i64, i32) -> i32
    llvm.return %4 : i32
  }
}
