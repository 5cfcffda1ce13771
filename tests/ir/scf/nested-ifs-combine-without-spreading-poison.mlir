// flags: --canonicalize --allow-unregistered-dialect
func.func @combined(%c: i1, %d: i1) {
  scf.if %c { scf.if %d { "test.both"() : () -> () } }
  return
}
func.func @other_results_stay(%c: i1, %d: i1, %x: i8, %y: i8) -> i8 {
  %a = scf.if %c -> i8 {
    %b = scf.if %d -> i8 { %z = "test.both"() : () -> i8
      scf.yield %z : i8 } else { scf.yield %x : i8 }
    scf.yield %b : i8
  } else { scf.yield %y : i8 }
  return %a : i8
}
// unlike MLIR (sound): MLIR's andi is poison if the inner condition is, even where that was never looked at
// ----- output -----
module {
  func.func @combined(%arg0: i1, %arg1: i1) {
    %false = arith.constant false
    %0 = arith.select %arg0, %arg1, %false : i1
    scf.if %0 {
      "test.both"() : () -> ()
    }
    return
  }
  func.func @other_results_stay(%arg0: i1, %arg1: i1, %arg2: i8, %arg3: i8) -> i8 {
    %0 = scf.if %arg0 -> (i8) {
      %1 = scf.if %arg1 -> (i8) {
        %2 = "test.both"() : () -> i8
        scf.yield %2 : i8
      } else {
        scf.yield %arg2 : i8
      }
      scf.yield %1 : i8
    } else {
      scf.yield %arg3 : i8
    }
    return %0 : i8
  }
}
