// flags: --allow-unregistered-dialect --mlir-print-skip-regions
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
module {...}
