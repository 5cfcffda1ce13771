// flags: --lower-to-llvm=convention=plain --split-input-file
// status: 1
func.func private @free(i64)
func.func @f(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}
// -----
func.func @free(%x: i32) { return }
func.func @f(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}
// -----
memref.global @free : memref<i32> = dense<0>
func.func @f(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}
// ----- output -----
module {
  llvm.func @free(i64) attributes {sym_visibility = "private"}
  llvm.func @f(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.addressof @free : !llvm.ptr
    llvm.call %0(%arg0) : !llvm.ptr, (!llvm.ptr) -> ()
    llvm.return
  }
}

// -----
module {
  llvm.func @free(%arg0: i32) {
    llvm.return
  }
  llvm.func @f(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.addressof @free : !llvm.ptr
    llvm.call %0(%arg0) : !llvm.ptr, (!llvm.ptr) -> ()
    llvm.return
  }
}

// -----
// ----- errors -----
<stdin>:11:3: warning: this is lowered to a call of the library's @free, but that name is taken
  memref.dealloc %m : memref<f32>
  ^
<stdin>:9:1: note: by this 'llvm.func'
func.func @free(%x: i32) { return }
^
<stdin>:17:3: error: this is lowered to a call of the library's @free, but that name is taken
  memref.dealloc %m : memref<f32>
  ^
<stdin>:15:1: note: by this 'llvm.mlir.global'
memref.global @free : memref<i32> = dense<0>
^
