// flags: --flatten-tuples
!pair = tuple<i1, f32>
func.func @flow(%n: index, %pair: !pair, %none: tuple<>) -> !pair {
  %0:2 = scf.for %i = %n to %n step %n iter_args(%e = %none, %p = %pair) -> (tuple<>, !pair) {
    %flag = tuple.get %p[0] : !pair -> i1
    %chosen = scf.if %flag -> !pair {
      scf.yield %p : !pair
    } else {
      scf.yield %pair : !pair
    }
    scf.yield %e, %chosen : tuple<>, !pair
  }
  %1:2 = scf.while (%p = %0#1) : (!pair) -> (index, !pair) {
    %flag = tuple.get %p[0] : !pair -> i1
    scf.condition(%flag) %n, %p : index, !pair
  } do {
  ^body(%i: index, %p: !pair):
    scf.yield %p : !pair
  }
  %2 = scf.index_switch %1#0 -> !pair
  case 1 {
    scf.yield %1#1 : !pair
  }
  default {
    %3 = scf.execute_region -> !pair {
      cf.br ^last(%pair : !pair)
    ^last(%p: !pair):
      scf.yield %p : !pair
    }
    scf.yield %3 : !pair
  }
  %4 = tuple.get %2[1] : !pair -> f32
  %one = tuple.make(%4) : (f32) -> tuple<f32>
  %5 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%one) -> tuple<f32> {
    scf.reduce(%one : tuple<f32>) {
    ^combine(%a: tuple<f32>, %b: tuple<f32>):
      scf.reduce.return %b : tuple<f32>
    }
  }
  return %2 : !pair
}
// ----- output -----
module {
  func.func @flow(%arg0: index, %arg1: i1, %arg2: f32) -> (i1, f32) {
    %0:2 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1, %arg5 = %arg2) -> (i1, f32) {
      %4:2 = scf.if %arg4 -> (i1, f32) {
        scf.yield %arg4, %arg5 : i1, f32
      } else {
        scf.yield %arg1, %arg2 : i1, f32
      }
      scf.yield %4#0, %4#1 : i1, f32
    }
    %1:3 = scf.while (%arg3 = %0#0, %arg4 = %0#1) : (i1, f32) -> (index, i1, f32) {
      scf.condition(%arg3) %arg0, %arg3, %arg4 : index, i1, f32
    } do {
    ^bb0(%arg3: index, %arg4: i1, %arg5: f32):
      scf.yield %arg4, %arg5 : i1, f32
    }
    %2:2 = scf.index_switch %1#0 -> i1, f32 
    case 1 {
      scf.yield %1#1, %1#2 : i1, f32
    }
    default {
      %4:2 = scf.execute_region -> (i1, f32) {
        cf.br ^bb1(%arg1, %arg2 : i1, f32)
      ^bb1(%5: i1, %6: f32):  // pred: ^bb0
        scf.yield %5, %6 : i1, f32
      }
      scf.yield %4#0, %4#1 : i1, f32
    }
    %3 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%2#1) -> f32 {
      scf.reduce(%2#1 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        scf.reduce.return %arg5 : f32
      }
    }
    return %2#0, %2#1 : i1, f32
  }
}
