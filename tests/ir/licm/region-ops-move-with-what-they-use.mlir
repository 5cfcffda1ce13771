// flags: --loop-invariant-code-motion
func.func @f() {
  %n = arith.constant 9 : index
  %c = arith.constant true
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
// unlike MLIR (stronger): an scf.execute_region with no effects may move
// ----- output -----
module {
  func.func @f() {
    %c9 = arith.constant 9 : index
    %true = arith.constant true
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg0 = %c1 to %c9 step %c1 iter_args(%arg1 = %c9) -> (index) {
      %1 = arith.addi %arg1, %arg0 : index
      scf.yield %1 : index
    }
    scf.for %arg0 = %c1 to %c9 step %c1 {
      %1 = scf.if %true -> (index) {
        %2 = scf.execute_region -> index {
          scf.yield %arg0 : index
        }
        scf.yield %2 : index
      } else {
        scf.yield %c9 : index
      }
      scf.for %arg1 = %c1 to %c9 step %c1 {
        %2 = scf.if %true -> (index) {
          scf.yield %arg0 : index
        } else {
          scf.yield %arg1 : index
        }
      }
    }
    return
  }
}
