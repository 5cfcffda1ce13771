// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%n: index, %x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c1) step (%c1, %c1) { "test.never"() : () -> () }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%x) step (%n) { "test.point"(%i, %j, %k) : (index, index, index) -> () }
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%i) to (%n) step (%c1) { "test.triangle"(%j) : (index) -> () }
  }
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg2, %arg3) = (%c0, %c1) to (%arg0, %arg1) step (%c1, %arg0) {
      "test.point"(%c0, %arg2, %arg3) : (index, index, index) -> ()
      scf.reduce 
    }
    scf.parallel (%arg2) = (%c0) to (%arg0) step (%c1) {
      scf.parallel (%arg3) = (%arg2) to (%arg0) step (%c1) {
        "test.triangle"(%arg3) : (index) -> ()
        scf.reduce 
      }
      scf.reduce 
    }
    %0 = arith.addi %arg1, %arg0 : index
    return %0 : index
  }
}
