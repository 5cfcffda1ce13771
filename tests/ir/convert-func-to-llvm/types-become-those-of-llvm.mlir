// flags: --convert-func-to-llvm
func.func private @numbers(index, ui8, f8E5M2, complex<f32>) -> si16
func.func private @vectors(vector<f32>, vector<2x3x[4]xindex>) -> (i1, (i32) -> i32)
func.func private @memrefs(memref<f32, 3>, memref<?x4xf32, strided<[?, 2]>>, memref<*xi8>) -> memref<2xf32>
func.func private @variadic(i32) attributes {func.varargs = true}
func.func private @stays(tensor<2xindex>)
// ----- output -----
module {
  llvm.func @numbers(i64, i8, i8, !llvm.struct<(f32, f32)>) -> i16 attributes {sym_visibility = "private"}
  llvm.func @vectors(vector<1xf32>, !llvm.array<2 x array<3 x vector<[4]xi64>>>) -> !llvm.struct<(i1, ptr)> attributes {sym_visibility = "private"}
  llvm.func @memrefs(!llvm.ptr<3>, !llvm.ptr<3>, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64, i64, i64, i64, !llvm.ptr) -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> attributes {sym_visibility = "private"}
  llvm.func @variadic(i32, ...) attributes {sym_visibility = "private"}
  func.func private @stays(tensor<2xindex>)
}
