// flags: --canonicalize --allow-unregistered-dialect
func.func @constant(%x: i8) {
  %no = arith.constant false
  %yes = arith.constant true
  %two = arith.constant 2 : i8
  cf.assert %yes, "goes"
  cf.assert %no, "stays"
  cf.cond_br %no, ^never, ^switch
^switch:
  cf.switch %two : i8, [default: ^never, 1: ^never, 2: ^end(%x : i8)]
^never:
  "test.never"() : () -> ()
  return
^end(%y: i8):
  "test.use"(%y) : (i8) -> ()
  return
}
func.func @tested_before(%c: i1) {
  cf.cond_br %c, ^then, ^else
^then:
  "test.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^never
^else:
  "test.use"(%c) : (i1) -> ()
  cf.br ^end
^never:
  "test.never"() : () -> ()
  return
^end:
  "test.unknown"(%c) : (i1) -> ()
  return
}
func.func @switched_before(%x: i8) {
  cf.switch %x : i8, [default: ^other, 1: ^one]
^one:
  "test.one"() : () -> ()
  cf.switch %x : i8, [default: ^never, 1: ^end]
^other:
  cf.switch %x : i8, [default: ^end, 1: ^never, 2: ^two]
^two:
  "test.two"() : () -> ()
  return
^never:
  "test.never"() : () -> ()
  return
^end:
  return
}
func.func @unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}
// ----- output -----
module {
  func.func @constant(%arg0: i8) {
    %false = arith.constant false
    cf.assert %false, "stays"
    "test.use"(%arg0) : (i8) -> ()
    return
  }
  func.func @tested_before(%arg0: i1) {
    %true = arith.constant true
    %false = arith.constant false
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "test.use"(%true) : (i1) -> ()
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    "test.use"(%false) : (i1) -> ()
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    "test.unknown"(%arg0) : (i1) -> ()
    return
  }
  func.func @switched_before(%arg0: i8) {
    cf.switch %arg0 : i8, [
      default: ^bb2,
      1: ^bb1
    ]
  ^bb1:  // pred: ^bb0
    "test.one"() : () -> ()
    cf.br ^bb4
  ^bb2:  // pred: ^bb0
    cf.switch %arg0 : i8, [
      default: ^bb4,
      2: ^bb3
    ]
  ^bb3:  // pred: ^bb2
    "test.two"() : () -> ()
    return
  ^bb4:  // 2 preds: ^bb1, ^bb2
    return
  }
  func.func @unreachable(%arg0: i1) {
    return
  }
}
