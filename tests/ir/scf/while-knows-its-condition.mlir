// flags: --canonicalize --allow-unregistered-dialect
func.func @never_repeats(%x: i8) -> i8 {
  %no = arith.constant false
  %r = scf.while (%a = %x) : (i8) -> i8 {
    %b = "test.once"(%a) : (i8) -> i8
    scf.condition(%no) %b : i8
  } do { ^bb0(%c: i8): scf.yield %c : i8 }
  return %r : i8
}
func.func @compared(%limit: i8) {
  %r:2 = scf.while : () -> (i8, i1) {
    %a = "test.next"() : () -> i8
    %go = arith.cmpi slt, %a, %limit : i8
    scf.condition(%go) %a, %go : i8, i1
  } do {
  ^bb0(%b: i8, %went: i1):
    %yes = arith.cmpi slt, %b, %limit : i8
    %no = arith.cmpi sge, %b, %limit : i8
    %unsigned = arith.cmpi ult, %b, %limit : i8
    %swapped = arith.cmpi slt, %limit, %b : i8
    "test.use"(%went, %yes, %no, %unsigned, %swapped) : (i1, i1, i1, i1, i1) -> ()
    scf.yield
  }
  return
}
// unlike MLIR (stronger): a loop whose condition is false is its first region
// ----- output -----
module {
  func.func @never_repeats(%arg0: i8) -> i8 {
    %0 = "test.once"(%arg0) : (i8) -> i8
    return %0 : i8
  }
  func.func @compared(%arg0: i8) {
    %true = arith.constant true
    %false = arith.constant false
    %0 = scf.while : () -> i8 {
      %1 = "test.next"() : () -> i8
      %2 = arith.cmpi slt, %1, %arg0 : i8
      scf.condition(%2) %1 : i8
    } do {
    ^bb0(%arg1: i8):
      %1 = arith.cmpi ult, %arg1, %arg0 : i8
      %2 = arith.cmpi slt, %arg0, %arg1 : i8
      "test.use"(%true, %true, %false, %1, %2) : (i1, i1, i1, i1, i1) -> ()
      scf.yield
    }
    return
  }
}
