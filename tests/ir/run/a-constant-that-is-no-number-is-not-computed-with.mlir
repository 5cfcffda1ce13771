// command: run
// status: 1
func.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %any = llvm.mlir.undef : i32
  %ratio = llvm.sdiv %one, %any : i32
  return %ratio : i32
}
// ----- errors -----
<stdin>:6:12: error: 'llvm.sdiv' cannot be evaluated on 1
  %ratio = llvm.sdiv %one, %any : i32
           ^
