// flags: --allow-unregistered-dialect --mlir-print-value-users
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
    // %arg0 is used by %4, %3
    %c1_i32 = arith.constant 1 : i32 // users: %5, %4, %2#0, %2#1
    %2:2 = "t.pair"(%c1_i32, %c1_i32) : (i32, i32) -> (i32, i32) // users: (%4), (%8)
    scf.if %arg0 {
      %c1_i32_0 = arith.constant 1 : i32 // user: %8
      %8 = arith.addi %c1_i32_0, %2#1 : i32 // unused
    } else {
      %c1_i32_0 = arith.constant 1 : i32 // unused
    } // id: %3
    cf.cond_br %arg0, ^bb2(%c1_i32 : i32), ^bb2(%2#0 : i32) // id: %4
  ^bb1:  // no predecessors
    cf.br ^bb2(%c1_i32 : i32) // id: %5
  ^bb2(%6: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
    // %6 is used by %7
    return %6 : i32 // id: %7
  }
  func.func @g(%arg0: i32) {
    // %arg0 is unused
    %c1_i32 = arith.constant 1 : i32 // unused
    "t.empty"() ({
    }, {
    ^bb0:
    }) : () -> ()
    return
  }
}
