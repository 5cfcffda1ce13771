// flags: --mem2reg --canonicalize
// The bytes become 7, 7, 0x34, 0x12, and then 7, 0x34, 0x12, 0x12, which is 303182855.
llvm.func @bytes() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i64) : i64
  %four = llvm.mlir.constant(4 : i64) : i64
  %seven = llvm.mlir.constant(7 : i8) : i8
  %half = llvm.mlir.constant(0x1234 : i16) : i16
  %a = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  %high = llvm.getelementptr %a[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %middle = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%a, %seven, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  llvm.store %half, %high : i16, !llvm.ptr
  "llvm.intr.memmove"(%middle, %high, %two) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %a : !llvm.ptr -> i32
  llvm.return %r : i32
}
// unlike MLIR (stronger): a part may start anywhere in the slot.
// ----- output -----
module {
  llvm.func @bytes() -> i32 {
    %0 = llvm.mlir.constant(303182855 : i32) : i32
    llvm.return %0 : i32
  }
}
