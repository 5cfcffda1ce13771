// flags: --sroa --mem2reg --canonicalize
// The second member goes from memory through two copies, and the rest of them is never made.
llvm.func @chain(%in: !llvm.ptr) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(400 : i64) : i64
  %b = llvm.alloca %one x !llvm.array<100 x f32> : (i32) -> !llvm.ptr
  %a = llvm.alloca %one x !llvm.array<100 x f32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%a, %in, %size) <{arg_attrs = [{}, {llvm.align = 16}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%b, %a, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %p = llvm.getelementptr %b[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<100 x f32>
  %r = llvm.load %p : !llvm.ptr -> f32
  llvm.return %r : f32
}
// What lies between the values is still copied out.
llvm.func @gap(%out: !llvm.ptr, %x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(64 : i64) : i64
  %byte = llvm.mlir.constant(1 : i8) : i8
  %a = llvm.alloca %one x !llvm.array<16 x i32> : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%a, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %p = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %p : i32, !llvm.ptr
  "llvm.intr.memcpy"(%out, %a, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
// unlike MLIR (stronger): copies are cut by bytes.
// ----- output -----
module {
  llvm.func @chain(%arg0: !llvm.ptr) -> f32 {
    %0 = llvm.getelementptr %arg0[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %1 = llvm.load %0 {alignment = 8 : i64} : !llvm.ptr -> f32
    llvm.return %1 : f32
  }
  llvm.func @gap(%arg0: !llvm.ptr, %arg1: i32) {
    %0 = llvm.mlir.constant(56 : i64) : i64
    %1 = llvm.mlir.constant(16843009 : i32) : i32
    %2 = llvm.mlir.constant(1 : i32) : i32
    %3 = llvm.mlir.constant(1 : i8) : i8
    %4 = llvm.alloca %2 x !llvm.array<56 x i8> {alignment = 4 : i64} : (i32) -> !llvm.ptr
    "llvm.intr.memset"(%4, %3, %0) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    llvm.store %1, %arg0 {alignment = 1 : i64} : i32, !llvm.ptr
    %5 = llvm.getelementptr %arg0[4] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %arg1, %5 {alignment = 1 : i64} : i32, !llvm.ptr
    %6 = llvm.getelementptr %arg0[8] : (!llvm.ptr) -> !llvm.ptr, i8
    "llvm.intr.memcpy"(%6, %4, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.return
  }
}
