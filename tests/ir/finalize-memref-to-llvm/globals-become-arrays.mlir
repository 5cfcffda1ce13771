// flags: --finalize-memref-to-llvm
memref.global "private" constant @table : memref<2x2xf32> = dense<1.0> {alignment = 64}
memref.global @count : memref<index> = dense<3>
memref.global @room : memref<2xi32, 1> = uninitialized
memref.global @elsewhere : memref<2xi32>
// ----- output -----
module {
  llvm.mlir.global private constant @table(dense<1.000000e+00> : tensor<2x2xf32>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x array<2 x f32>>
  llvm.mlir.global external @count(3 : index) {addr_space = 0 : i32} : i64
  llvm.mlir.global external @room() {addr_space = 1 : i32} : !llvm.array<2 x i32> {
    %0 = llvm.mlir.undef : !llvm.array<2 x i32>
    llvm.return %0 : !llvm.array<2 x i32>
  }
  llvm.mlir.global external @elsewhere() {addr_space = 0 : i32} : !llvm.array<2 x i32>
}
