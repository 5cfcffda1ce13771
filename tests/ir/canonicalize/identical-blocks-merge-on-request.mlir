// flags: --allow-unregistered-dialect --canonicalize=region-simplify=aggressive
func.func @differing_operands(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %p = "a.op"(%x, %x, %c) : (i32, i32, i1) -> i32
  return %p : i32
^b:
  %q = "a.op"(%y, %y, %c) : (i32, i32, i1) -> i32
  return %q : i32
}
func.func @differing_flow_inside(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %p:2 = "a.op"() : () -> (i32, i32)
  return %p#0 : i32
^b:
  %q:2 = "a.op"() : () -> (i32, i32)
  return %q#1 : i32
}
func.func @same_argument_from_all(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  "a.left"() : () -> ()
  cf.br ^join(%x : i32)
^b:
  "a.right"() : () -> ()
  cf.br ^join(%x : i32)
^join(%v: i32):
  return %v : i32
}
func.func @unknown_branch_with_equal_targets(%x: i32) -> i32 {
  "a.fork"()[^a, ^b] : () -> ()
^a:
  return %x : i32
^b:
  return %x : i32
}
func.func @unknown_branch_cannot_pass_more(%x: i32, %y: i32) -> i32 {
  "a.fork"()[^a, ^b] : () -> ()
^a:
  return %x : i32
^b:
  return %y : i32
}
// ----- output -----
module {
  func.func @differing_operands(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    %1 = "a.op"(%0, %0, %arg0) : (i32, i32, i1) -> i32
    return %1 : i32
  }
  func.func @differing_flow_inside(%arg0: i1) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %0:2 = "a.op"() : () -> (i32, i32)
    return %0#0 : i32
  ^bb2:  // pred: ^bb0
    %1:2 = "a.op"() : () -> (i32, i32)
    return %1#1 : i32
  }
  func.func @same_argument_from_all(%arg0: i1, %arg1: i32) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "a.left"() : () -> ()
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    "a.right"() : () -> ()
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    return %arg1 : i32
  }
  func.func @unknown_branch_with_equal_targets(%arg0: i32) -> i32 {
    "a.fork"()[^bb1, ^bb1] : () -> ()
  ^bb1:  // 2 preds: ^bb0, ^bb0
    return %arg0 : i32
  }
  func.func @unknown_branch_cannot_pass_more(%arg0: i32, %arg1: i32) -> i32 {
    "a.fork"()[^bb1, ^bb2] : () -> ()
  ^bb1:  // pred: ^bb0
    return %arg0 : i32
  ^bb2:  // pred: ^bb0
    return %arg1 : i32
  }
}
