// flags: --allow-unregistered-dialect
"test.scope"() ({
  %m = memref.alloca() : memref<2xi8>
}) : () -> ()
// unlike MLIR (failure): MLIR takes an unknown op for no scope, and refuses the allocation
// ----- output -----
module {
  "test.scope"() ({
    %alloca = memref.alloca() : memref<2xi8>
  }) : () -> ()
}
