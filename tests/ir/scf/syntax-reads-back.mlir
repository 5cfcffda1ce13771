func.func @f(%c: i1, %x: i32, %n: index) {
  scf.for unsigned %i = %x to %x step %x : i32 {} {hot}
  %sum = scf.for %i = %n to %n step %n iter_args(%s = %x) -> i32 { scf.yield %s : i32 }
  scf.if %c {}
  %pick = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %sum : i32 }
  %last = scf.while (%a = %x) : (i32) -> index { scf.condition(%c) %n : index } do {
  ^bb0(%b: index):
    scf.yield %x : i32
  } attributes {hot}
  %case = scf.index_switch %n -> i32 case -1 { scf.yield %x : i32 } default { scf.yield %pick : i32 }
  %once = scf.execute_region -> i32 no_inline { scf.yield %x : i32 }
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {}
  %total = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %a : i32
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: index) {
    scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1  : i32 {
    } {hot}
    %0 = scf.for %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg1) -> (i32) {
      scf.yield %arg4 : i32
    }
    scf.if %arg0 {
    }
    %1 = scf.if %arg0 -> (i32) {
      scf.yield %arg1 : i32
    } else {
      scf.yield %0 : i32
    }
    %2 = scf.while (%arg3 = %arg1) : (i32) -> index {
      scf.condition(%arg0) %arg2 : index
    } do {
    ^bb0(%arg3: index):
      scf.yield %arg1 : i32
    } attributes {hot}
    %3 = scf.index_switch %arg2 -> i32 
    case -1 {
      scf.yield %arg1 : i32
    }
    default {
      scf.yield %1 : i32
    }
    %4 = scf.execute_region -> i32 no_inline {
      scf.yield %arg1 : i32
    }
    scf.parallel (%arg3, %arg4) = (%arg2, %arg2) to (%arg2, %arg2) step (%arg2, %arg2) {
      scf.reduce 
    }
    %5 = scf.parallel (%arg3) = (%arg2) to (%arg2) step (%arg2) init (%arg1) -> i32 {
      scf.reduce(%arg1 : i32) {
      ^bb0(%arg4: i32, %arg5: i32):
        scf.reduce.return %arg4 : i32
      }
    }
    return
  }
}
