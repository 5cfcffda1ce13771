// flags: --allow-unregistered-dialect
"test.scope"() ({
  %m = memref.alloca() : memref<2xi8>
}) : () -> ()
// ----- output -----
module {
  "test.scope"() ({
    %alloca = memref.alloca() : memref<2xi8>
  }) : () -> ()
}
