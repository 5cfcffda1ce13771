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
