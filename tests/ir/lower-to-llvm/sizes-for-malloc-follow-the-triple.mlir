// flags: --lower-to-llvm=convention=plain --split-input-file
module attributes {llvm.target_triple = "i686-linux-gnu"} {
  func.func @f() -> memref<f32> {
    %m = memref.alloc() : memref<f32>
    return %m : memref<f32>
  }
}
// -----
module attributes {llvm.target_triple = "x86_64-linux-gnu", dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @f() -> memref<f32> {
    %m = memref.alloc() : memref<f32>
    return %m : memref<f32>
  }
}
// ----- output -----
module attributes {llvm.target_triple = "i686-linux-gnu"} {
  llvm.func @malloc(i32) -> !llvm.ptr
  llvm.func @f() -> !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.getelementptr %0[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %3 = llvm.ptrtoint %2 : !llvm.ptr to i32
    %4 = llvm.call @malloc(%3) : (i32) -> !llvm.ptr
    llvm.return %4 : !llvm.ptr
  }
}

// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>, llvm.target_triple = "x86_64-linux-gnu"} {
  llvm.func @malloc(i64) -> !llvm.ptr
  llvm.func @f() -> !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.getelementptr %0[%1] : (!llvm.ptr, i32) -> !llvm.ptr, f32
    %3 = llvm.ptrtoint %2 : !llvm.ptr to i64
    %4 = llvm.call @malloc(%3) : (i64) -> !llvm.ptr
    llvm.return %4 : !llvm.ptr
  }
}
