// flags: --inline
llvm.func @jump_back() attributes {passthrough = ["returns_twice"]}
llvm.func @use(!llvm.ptr)
llvm.func @one(...) -> i32
llvm.func @other(...) -> i32
llvm.func weak @replaceable() { llvm.return }
llvm.func @variadic(...) { llvm.return }
llvm.func @returns_again() {
  llvm.call @jump_back() : () -> ()
  llvm.return
}
llvm.func @other_processor() attributes {target_features = #llvm.target_features<["+avx2"]>} { llvm.return }
llvm.func @other_exceptions() attributes {personality = @other} { llvm.return }
llvm.func @grows_stack(%n: i32) {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @caller(%n: i32) attributes {personality = @one} {
  llvm.br ^loop
^loop:
  llvm.call @replaceable() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @returns_again() : () -> ()
  llvm.call @other_processor() : () -> ()
  llvm.call @other_exceptions() : () -> ()
  llvm.call @grows_stack(%n) : (i32) -> ()
  llvm.br ^loop
}
llvm.func @has_buffer() {
  %n = llvm.mlir.constant(4096 : i32) : i32
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @recursive() {
  llvm.call @has_buffer() : () -> ()
  llvm.call @recursive() : () -> ()
  llvm.return
}
// unlike MLIR (sound): it inlines most of these.
// ----- output -----
module {
  llvm.func @jump_back() attributes {passthrough = ["returns_twice"]}
  llvm.func @use(!llvm.ptr)
  llvm.func @one(...) -> i32
  llvm.func @other(...) -> i32
  llvm.func weak @replaceable() {
    llvm.return
  }
  llvm.func @variadic(...) {
    llvm.return
  }
  llvm.func @returns_again() {
    llvm.call @jump_back() : () -> ()
    llvm.return
  }
  llvm.func @other_processor() attributes {target_features = #llvm.target_features<["+avx2"]>} {
    llvm.return
  }
  llvm.func @other_exceptions() attributes {personality = @other} {
    llvm.return
  }
  llvm.func @grows_stack(%arg0: i32) {
    %0 = llvm.alloca %arg0 x i8 : (i32) -> !llvm.ptr
    llvm.call @use(%0) : (!llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @caller(%arg0: i32) attributes {personality = @one} {
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.call @replaceable() : () -> ()
    llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
    llvm.call @returns_again() : () -> ()
    llvm.call @other_processor() : () -> ()
    llvm.call @other_exceptions() : () -> ()
    llvm.call @grows_stack(%arg0) : (i32) -> ()
    llvm.br ^bb1
  }
  llvm.func @has_buffer() {
    %0 = llvm.mlir.constant(4096 : i32) : i32
    %1 = llvm.alloca %0 x i8 : (i32) -> !llvm.ptr
    llvm.call @use(%1) : (!llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @recursive() {
    llvm.call @has_buffer() : () -> ()
    llvm.call @recursive() : () -> ()
    llvm.return
  }
}
