// flags: --loop-invariant-code-motion --allow-unregistered-dialect
func.func @f(%n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    scf.while : () -> () {
      %square = arith.muli %n, %n : index
      %row = arith.addi %square, %i : index
      %go, %fresh = "test.test"(%row) : (index) -> (i1, index)
      %stays = arith.addi %fresh, %row : index
      scf.condition(%go)
    } do { scf.yield }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index) {
    %0 = arith.muli %arg0, %arg0 : index
    scf.for %arg2 = %arg1 to %arg0 step %arg1 {
      %1 = arith.addi %0, %arg2 : index
      scf.while : () -> () {
        %2:2 = "test.test"(%1) : (index) -> (i1, index)
        %3 = arith.addi %2#1, %1 : index
        scf.condition(%2#0)
      } do {
        scf.yield
      }
    }
    return
  }
}
