// flags: --cse
func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %a = scf.if %c -> i32 {
    %t = arith.subi %x, %y : i32
    scf.yield %t : i32
  } else {
    scf.yield %x : i32
  }
  %b = scf.if %c -> i32 {
    %t = arith.subi %x, %y : i32
    scf.yield %t : i32
  } else {
    scf.yield %x : i32
  }
  %d = scf.if %c -> i32 {
    %t = arith.subi %y, %x : i32
    scf.yield %t : i32
  } else {
    scf.yield %x : i32
  }
  return %a, %b, %d : i32, i32, i32
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32, i32) {
    %0 = scf.if %arg0 -> (i32) {
      %2 = arith.subi %arg1, %arg2 : i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg1 : i32
    }
    %1 = scf.if %arg0 -> (i32) {
      %2 = arith.subi %arg2, %arg1 : i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg1 : i32
    }
    return %0, %0, %1 : i32, i32, i32
  }
}
