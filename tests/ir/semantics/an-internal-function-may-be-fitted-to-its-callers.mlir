// flags: --check-semantics --sccp
llvm.func internal @same(%x: i8) -> i8 {
  llvm.return %x : i8
}
llvm.func @main() -> i8 {
  %five = llvm.mlir.constant(5 : i8) : i8
  %0 = llvm.call @same(%five) : (i8) -> i8
  llvm.return %0 : i8
}
// ----- output -----
module {
  llvm.func internal @same(%arg0: i8) -> i8 {
    %0 = llvm.mlir.constant(5 : i8) : i8
    llvm.return %0 : i8
  }
  llvm.func @main() -> i8 {
    %0 = llvm.mlir.constant(5 : i8) : i8
    %1 = llvm.call @same(%0) : (i8) -> i8
    llvm.return %0 : i8
  }
}
