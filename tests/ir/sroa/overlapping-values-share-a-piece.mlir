// flags: --sroa --mem2reg --canonicalize --split-input-file
// A struct that is passed in registers: its second member is the high half, or on a big-endian machine the low one.
llvm.func @little(%both: !llvm.struct<(i64, ptr)>) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.struct<(i32, i32, ptr)> : (i32) -> !llvm.ptr
  llvm.store %both, %a : !llvm.struct<(i64, ptr)>, !llvm.ptr
  %p = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, ptr)>
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  llvm.func @big(%both: i64) -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %a = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
    llvm.store %both, %a : i64, !llvm.ptr
    %p = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
    %r = llvm.load %p : !llvm.ptr -> i32
    llvm.return %r : i32
  }
}
// unlike MLIR (stronger): pieces follow from the uses, not from the type.
// ----- output -----
module {
  llvm.func @little(%arg0: !llvm.struct<(i64, ptr)>) -> i32 {
    %0 = llvm.mlir.constant(32 : i64) : i64
    %1 = llvm.extractvalue %arg0[0] : !llvm.struct<(i64, ptr)> 
    %2 = llvm.lshr %1, %0 : i64
    %3 = llvm.trunc %2 : i64 to i32
    llvm.return %3 : i32
  }
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  llvm.func @big(%arg0: i64) -> i32 {
    %0 = llvm.trunc %arg0 : i64 to i32
    llvm.return %0 : i32
  }
}
