// flags: --allow-unregistered-dialect --mlir-print-op-generic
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
"builtin.module"() ({
  "func.func"() <{function_type = (i1) -> i32, sym_name = "f"}> ({
  ^bb0(%arg1: i1):
    %1 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %2:2 = "t.pair"(%1, %1) : (i32, i32) -> (i32, i32)
    "scf.if"(%arg1) ({
      %5 = "arith.constant"() <{value = 1 : i32}> : () -> i32
      %6 = "arith.addi"(%5, %2#1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "scf.yield"() : () -> ()
    }, {
      %4 = "arith.constant"() <{value = 1 : i32}> : () -> i32
      "scf.yield"() : () -> ()
    }) : (i1) -> ()
    "cf.cond_br"(%arg1, %1, %2#0)[^bb2, ^bb2] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
  ^bb1:  // no predecessors
    "cf.br"(%1)[^bb2] : (i32) -> ()
  ^bb2(%3: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
    "func.return"(%3) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32) -> (), sym_name = "g"}> ({
  ^bb0(%arg0: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    "t.empty"() ({
    }, {
    ^bb0:
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
