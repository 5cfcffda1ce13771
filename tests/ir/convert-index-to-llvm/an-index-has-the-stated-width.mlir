// flags: --convert-index-to-llvm=index-bitwidth=32
func.func @f(%a: index, %b: i64) -> (index, i1, index) {
  %width = index.sizeof
  %three = index.constant 3
  %narrow = index.casts %b : i64 to index
  %sum = index.add %a, %width
  %less = index.cmp slt(%sum, %three)
  return %sum, %less, %narrow : index, i1, index
}
// unlike MLIR (order): a cast stands before its first user
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: i64) -> (index, i1, index) {
    %0 = llvm.mlir.constant(32 : i32) : i32
    %1 = llvm.mlir.constant(3 : i32) : i32
    %2 = llvm.trunc %arg1 : i64 to i32
    %3 = builtin.unrealized_conversion_cast %2 : i32 to index
    %4 = builtin.unrealized_conversion_cast %arg0 : index to i32
    %5 = llvm.add %4, %0 : i32
    %6 = builtin.unrealized_conversion_cast %5 : i32 to index
    %7 = llvm.icmp "slt" %5, %1 : i32
    return %6, %7, %3 : index, i1, index
  }
}
