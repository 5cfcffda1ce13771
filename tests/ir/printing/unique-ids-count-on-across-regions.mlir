// flags: --mlir-print-unique-ssa-ids
func.func @f(%c: i1, %x: i8) {
  scf.if %c {
    %0 = arith.addi %x, %x : i8
  } else {
    %0 = arith.muli %x, %x : i8
  }
  return
}
func.func @g(%x: i8) {
  %0 = arith.subi %x, %x : i8
  return
}
// ----- output -----
module {
  func.func @f(%arg1: i1, %arg2: i8) {
    scf.if %arg1 {
      %2 = arith.addi %arg2, %arg2 : i8
    } else {
      %1 = arith.muli %arg2, %arg2 : i8
    }
    return
  }
  func.func @g(%arg0: i8) {
    %0 = arith.subi %arg0, %arg0 : i8
    return
  }
}
