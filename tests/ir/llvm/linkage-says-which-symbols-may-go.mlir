// flags: --symbol-dce
llvm.comdat @all {
  llvm.comdat_selector @used any
  llvm.comdat_selector @unused any
}
llvm.mlir.global internal @unused_static(0 : i32) : i32
llvm.mlir.global weak @others_may_need(0 : i32) : i32
llvm.mlir.global linkonce_odr @in_used_comdat(0 : i32) comdat(@all::@used) : i32
llvm.func linkonce_odr @used() comdat(@all::@used) { llvm.return }
llvm.func linkonce_odr @unused() comdat(@all::@unused) { llvm.return }
llvm.func @main() {
  llvm.call @used() : () -> ()
  llvm.return
}
// unlike MLIR (stronger): it looks only at `sym_visibility`.
// ----- output -----
module {
  llvm.comdat @all {
    llvm.comdat_selector @used any
    llvm.comdat_selector @unused any
  }
  llvm.mlir.global weak @others_may_need(0 : i32) {addr_space = 0 : i32} : i32
  llvm.mlir.global linkonce_odr @in_used_comdat(0 : i32) comdat(@all::@used) {addr_space = 0 : i32} : i32
  llvm.func linkonce_odr @used() comdat(@all::@used) {
    llvm.return
  }
  llvm.func @main() {
    llvm.call @used() : () -> ()
    llvm.return
  }
}
