// flags: --split-input-file --verify-diagnostics -o /dev/null
func.func @cast(%x: i32) {
  // expected-error @+1 {{their shapes must be the same}}
  %0 = llvm.uitofp %x : i32 to vector<2xf32>
  return
}
// -----
func.func @switch(%x: i32, %t: tensor<2xf32>) {
  // expected-error @+1 {{must be a type that LLVM has}}
  llvm.switch %x : i32, ^next(%t : tensor<2xf32>) []
^next(%u: tensor<2xf32>):
  return
}
// -----
// expected-error @+1 {{returns index, which LLVM does not have}}
"llvm.func"() <{function_type = !llvm.func<index ()>, sym_name = "declared"}> ({}) : () -> ()
// unlike MLIR (stricter): it accepts these, which no LLVM IR can stand for
