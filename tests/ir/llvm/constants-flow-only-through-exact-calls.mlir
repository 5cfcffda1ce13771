// flags: --sccp
llvm.func internal @same(%x: i32) -> i32 { llvm.return %x : i32 }
llvm.func weak @replaceable() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.return %one : i32
}
llvm.func @two() -> i32 {
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.return %two : i32
}
llvm.func @caller() -> i32 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %a = llvm.call @same(%three) : (i32) -> i32
  %b = llvm.call @replaceable() : () -> i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}
llvm.func @jumps() -> i32 {
  %r = llvm.call musttail @two() : () -> i32
  llvm.return %r : i32
}
// unlike MLIR (sound): it trusts a weak body, and parts a `musttail` call from its return.
// ----- output -----
module {
  llvm.func internal @same(%arg0: i32) -> i32 {
    %0 = llvm.mlir.constant(3 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func weak @replaceable() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func @two() -> i32 {
    %0 = llvm.mlir.constant(2 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func @caller() -> i32 {
    %0 = llvm.mlir.constant(3 : i32) : i32
    %1 = llvm.call @same(%0) : (i32) -> i32
    %2 = llvm.call @replaceable() : () -> i32
    %3 = llvm.add %0, %2 : i32
    llvm.return %3 : i32
  }
  llvm.func @jumps() -> i32 {
    %0 = llvm.call musttail @two() : () -> i32
    llvm.return %0 : i32
  }
}
