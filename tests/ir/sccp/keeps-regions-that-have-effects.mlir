// flags: --sccp
func.func private @effect()
func.func @f(%c: i1, %d: i1) -> i32 {
  %one = arith.constant 1 : i32
  %outer = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      func.call @effect() : () -> ()
      scf.yield %one : i32
    } else {
      scf.yield %one : i32
    }
    scf.yield %inner : i32
  } else {
    %idle = scf.execute_region -> i32 {
      scf.yield %one : i32
    }
    scf.yield %idle : i32
  }
  return %outer : i32
}
// ----- output -----
module {
  func.func private @effect()
  func.func @f(%arg0: i1, %arg1: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.if %arg0 -> (i32) {
      %1 = scf.if %arg1 -> (i32) {
        func.call @effect() : () -> ()
        scf.yield %c1_i32 : i32
      } else {
        scf.yield %c1_i32 : i32
      }
      scf.yield %c1_i32 : i32
    } else {
      scf.yield %c1_i32 : i32
    }
    return %c1_i32 : i32
  }
}
