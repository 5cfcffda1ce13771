// flags: --convert-index-to-llvm
func.func @f(%a: index, %b: index) -> index {
  %r = index.floordivs %a, %b
  return %r : index
}
// unlike MLIR (stronger): one division serves both signs
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %0 = builtin.unrealized_conversion_cast %arg0 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %2 = llvm.sdiv %0, %1 : i64
    %3 = llvm.mul %2, %1 : i64
    %4 = llvm.icmp "ne" %0, %3 : i64
    %5 = llvm.xor %0, %1 : i64
    %6 = llvm.mlir.constant(0 : i64) : i64
    %7 = llvm.icmp "slt" %5, %6 : i64
    %8 = llvm.and %4, %7 : i1
    %9 = llvm.mlir.constant(1 : i64) : i64
    %10 = llvm.sub %2, %9 : i64
    %11 = llvm.select %8, %10, %2 : i1, i64
    %12 = builtin.unrealized_conversion_cast %11 : i64 to index
    return %12 : index
  }
}
