// flags: --allow-unregistered-dialect --split-input-file
func.func @f() {
  "x.graph"() ({
    %0 = "x.node"(%1) : (i8) -> i8
    %1 = "x.node"(%0) : (i8) -> i8
  }) : () -> ()
  return
^dead:
  %2 = arith.addi %2, %2 : i8
  return
}
// ----- output -----
module {
  func.func @f() {
    "x.graph"() ({
      %1 = "x.node"(%2) : (i8) -> i8
      %2 = "x.node"(%1) : (i8) -> i8
    }) : () -> ()
    return
  ^bb1:  // no predecessors
    %0 = arith.addi %0, %0 : i8
    return
  }
}
