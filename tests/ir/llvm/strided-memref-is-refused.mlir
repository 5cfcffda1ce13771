// command: emit --llvm
func.func @f() {
  %m = memref.alloc() : memref<4xf32, strided<[2]>>
  return
}
