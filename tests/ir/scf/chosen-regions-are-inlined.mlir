// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%c: i1) -> (i8, i8) {
  %no = arith.constant false
  %two = arith.constant 2 : index
  scf.if %no { "test.never"() : () -> () }
  %a = scf.index_switch %two -> i8
  case 2 { %x = "test.two"() : () -> i8
    scf.yield %x : i8 }
  default { %x = "test.never"() : () -> i8
    scf.yield %x : i8 }
  scf.execute_region { "test.once"() : () -> ()
    scf.yield }
  scf.execute_region no_inline { "test.kept"() : () -> ()
    scf.yield }
  %b = scf.execute_region -> i8 {
    cf.cond_br %c, ^early, ^late
  ^early:
    scf.yield %a : i8
  ^late:
    %x = "test.late"() : () -> i8
    scf.yield %x : i8
  }
  return %a, %b : i8, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i1) -> (i8, i8) {
    %0 = "test.two"() : () -> i8
    "test.once"() : () -> ()
    scf.execute_region no_inline {
      "test.kept"() : () -> ()
      scf.yield
    }
    cf.cond_br %arg0, ^bb2(%0 : i8), ^bb1
  ^bb1:  // pred: ^bb0
    %1 = "test.late"() : () -> i8
    cf.br ^bb2(%1 : i8)
  ^bb2(%2: i8):  // 2 preds: ^bb0, ^bb1
    return %0, %2 : i8, i8
  }
}
