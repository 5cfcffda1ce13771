// flags: --convert-func-to-llvm=use-bare-ptr-memref-call-conv
func.func private @fixed(memref<4xf32> {llvm.noalias}) -> memref<f32>
func.func private @stays(memref<?xf32>)
// ----- output -----
module {
  llvm.func @fixed(!llvm.ptr {llvm.noalias}) -> !llvm.ptr attributes {sym_visibility = "private"}
  func.func private @stays(memref<?xf32>)
}
