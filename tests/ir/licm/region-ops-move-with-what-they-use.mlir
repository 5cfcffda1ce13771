// flags: --loop-invariant-code-motion
func.func @f(%n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    scf.for %j = %c1 to %n step %c1 {
      %anywhere = scf.for %k = %c1 to %n step %c1 iter_args(%a = %n) -> index {
        %b = arith.addi %a, %k : index
        scf.yield %b : index
      }
      %per_row = scf.if %c -> index {
        %inner = scf.execute_region -> index { scf.yield %i : index }
        scf.yield %inner : index
      } else { scf.yield %n : index }
      %per_cell = scf.if %c -> index { scf.yield %i : index } else { scf.yield %j : index }
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: i1) {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg2 = %c1 to %arg0 step %c1 iter_args(%arg3 = %arg0) -> (index) {
      %1 = arith.addi %arg3, %arg2 : index
      scf.yield %1 : index
    }
    scf.for %arg2 = %c1 to %arg0 step %c1 {
      %1 = scf.if %arg1 -> (index) {
        %2 = scf.execute_region -> index {
          scf.yield %arg2 : index
        }
        scf.yield %2 : index
      } else {
        scf.yield %arg0 : index
      }
      scf.for %arg3 = %c1 to %arg0 step %c1 {
        %2 = scf.if %arg1 -> (index) {
          scf.yield %arg2 : index
        } else {
          scf.yield %arg3 : index
        }
      }
    }
    return
  }
}
