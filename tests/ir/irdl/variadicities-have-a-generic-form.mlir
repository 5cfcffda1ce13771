// flags: --mlir-print-op-generic
irdl.dialect @d {
  irdl.operation @op {
    %0 = irdl.any
    "irdl.results"(%0, %0) <{names = ["a", "b"], variadicity = #irdl<variadicity_array[optional, single]>}> : (!irdl.attribute, !irdl.attribute) -> ()
  }
}
// ----- output -----
"builtin.module"() ({
  "irdl.dialect"() <{sym_name = "d"}> ({
    "irdl.operation"() <{sym_name = "op"}> ({
      %0 = "irdl.any"() : () -> !irdl.attribute
      "irdl.results"(%0, %0) <{names = ["a", "b"], variadicity = #irdl<variadicity_array[ optional,  single]>}> : (!irdl.attribute, !irdl.attribute) -> ()
    }) : () -> ()
  }) : () -> ()
}) : () -> ()
