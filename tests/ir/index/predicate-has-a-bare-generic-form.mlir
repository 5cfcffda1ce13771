// flags: --mlir-print-op-generic
func.func @f(%x: index) -> i1 {
  %t = index.bool.constant true
  %u = "index.cmp"(%x, %x) <{pred = #index<cmp_predicate ne>}> : (index, index) -> i1
  %r0 = index.cmp sle(%x, %x)
  return %r0 : i1
}
// ----- output -----
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> i1, sym_name = "f"}> ({
  ^bb0(%arg0: index):
    %0 = "index.bool.constant"() <{value = true}> : () -> i1
    %1 = "index.cmp"(%arg0, %arg0) <{pred = #index<cmp_predicate ne>}> : (index, index) -> i1
    %2 = "index.cmp"(%arg0, %arg0) <{pred = #index<cmp_predicate sle>}> : (index, index) -> i1
    "func.return"(%2) : (i1) -> ()
  }) : () -> ()
}) : () -> ()
