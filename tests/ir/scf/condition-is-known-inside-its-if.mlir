// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%c: i1) {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  scf.if %not { "test.else"(%c) : (i1) -> () } else { "test.then"(%c) : (i1) -> () }
  "test.unknown"(%c) : (i1) -> ()
  scf.if %c { "test.then"() : () -> () } else {}
  return
}
// unlike MLIR (order): the two constants are made in the other order
// ----- output -----
module {
  func.func @f(%arg0: i1) {
    %false = arith.constant false
    %true = arith.constant true
    scf.if %arg0 {
      "test.then"(%true) : (i1) -> ()
    } else {
      "test.else"(%false) : (i1) -> ()
    }
    "test.unknown"(%arg0) : (i1) -> ()
    scf.if %arg0 {
      "test.then"() : () -> ()
    }
    return
  }
}
