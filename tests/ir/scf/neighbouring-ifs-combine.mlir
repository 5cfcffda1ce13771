// flags: --canonicalize --allow-unregistered-dialect
func.func @opposite(%c: i1, %x: i8) -> i8 {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  %a = scf.if %c -> i8 { %z = "test.first"() : () -> i8
    scf.yield %z : i8 } else { scf.yield %x : i8 }
  scf.if %not { "test.second"(%a) : (i8) -> () }
  return %a : i8
}
func.func @same(%c: i1, %x: i8) -> (i8, i8) {
  %a = scf.if %c -> i8 { %z = "test.first"() : () -> i8
    scf.yield %z : i8 } else { scf.yield %x : i8 }
  %b = scf.if %c -> i8 { scf.yield %x : i8 } else { %z = "test.second"(%a) : (i8) -> i8
    scf.yield %z : i8 }
  return %a, %b : i8, i8
}
func.func @apart(%c: i1) {
  scf.if %c { "test.first"() : () -> () }
  "test.between"() : () -> ()
  scf.if %c { "test.second"() : () -> () }
  return
}
// ----- output -----
module {
  func.func @opposite(%arg0: i1, %arg1: i8) -> i8 {
    %0 = scf.if %arg0 -> (i8) {
      %1 = "test.first"() : () -> i8
      scf.yield %1 : i8
    } else {
      "test.second"(%arg1) : (i8) -> ()
      scf.yield %arg1 : i8
    }
    return %0 : i8
  }
  func.func @same(%arg0: i1, %arg1: i8) -> (i8, i8) {
    %0:2 = scf.if %arg0 -> (i8, i8) {
      %1 = "test.first"() : () -> i8
      scf.yield %1, %arg1 : i8, i8
    } else {
      %1 = "test.second"(%arg1) : (i8) -> i8
      scf.yield %arg1, %1 : i8, i8
    }
    return %0#0, %0#1 : i8, i8
  }
  func.func @apart(%arg0: i1) {
    scf.if %arg0 {
      "test.first"() : () -> ()
    }
    "test.between"() : () -> ()
    scf.if %arg0 {
      "test.second"() : () -> ()
    }
    return
  }
}
