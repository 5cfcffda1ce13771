// command: emit --llvm
// status: 1
func.func @f() {
  %m = memref.alloc() : memref<4xf32, strided<[2]>>
  return
}
// ----- errors -----
<stdin>:4:8: error: 'memref.alloc' uses memref<4xf32, strided<[2]>>, but LLVM IR is written only for scalars and for ranked memrefs with no layout or memory space
  %m = memref.alloc() : memref<4xf32, strided<[2]>>
       ^
