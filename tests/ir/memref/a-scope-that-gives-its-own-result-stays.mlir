// flags: --canonicalize --allow-unregistered-dialect
%x = memref.alloca_scope -> i8 { memref.alloca_scope.return %x : i8 }
"test.use"(%x) : (i8) -> ()
// unlike MLIR (failure): MLIR leaves a null operand
// ----- output -----
module {
  %0 = memref.alloca_scope  -> (i8) {
    memref.alloca_scope.return %0 : i8
  }
  "test.use"(%0) : (i8) -> ()
}
