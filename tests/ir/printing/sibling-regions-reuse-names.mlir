// flags: --allow-unregistered-dialect
func.func @f(%c: i1) -> i32 {
  %a = arith.constant 1 : i32
  %p:2 = "t.pair"(%a, %a) : (i32, i32) -> (i32, i32)
  scf.if %c {
    %b = arith.constant 1 : i32
    %d = arith.addi %b, %p#1 : i32
  } else {
    %b = arith.constant 1 : i32
  }
  cf.cond_br %c, ^twice(%a : i32), ^twice(%p#0 : i32)
^never:
  cf.br ^twice(%a : i32)
^twice(%r: i32):
  return %r : i32
}
func.func @g(%x: i32) {
  %a = arith.constant 1 : i32
  "t.empty"() ({}, { ^entry: }) : () -> ()
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i1) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0:2 = "t.pair"(%c1_i32, %c1_i32) : (i32, i32) -> (i32, i32)
    scf.if %arg0 {
      %c1_i32_0 = arith.constant 1 : i32
      %2 = arith.addi %c1_i32_0, %0#1 : i32
    } else {
      %c1_i32_0 = arith.constant 1 : i32
    }
    cf.cond_br %arg0, ^bb2(%c1_i32 : i32), ^bb2(%0#0 : i32)
  ^bb1:  // no predecessors
    cf.br ^bb2(%c1_i32 : i32)
  ^bb2(%1: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
    return %1 : i32
  }
  func.func @g(%arg0: i32) {
    %c1_i32 = arith.constant 1 : i32
    "t.empty"() ({
    }, {
    ^bb0:
    }) : () -> ()
    return
  }
}
