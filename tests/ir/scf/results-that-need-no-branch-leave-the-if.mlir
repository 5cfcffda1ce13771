// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%c: i1, %x: i8, %y: i8) -> (i8, i8, i1, i1, i8, i8) {
  %yes = arith.constant true
  %no = arith.constant false
  %r:7 = scf.if %c -> (i8, i8, i1, i1, i8, i8, i8) {
    %z = "test.compute"() : () -> i8
    scf.yield %x, %x, %yes, %no, %z, %z, %y : i8, i8, i1, i1, i8, i8, i8
  } else {
    scf.yield %x, %y, %no, %yes, %y, %y, %x : i8, i8, i1, i1, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5 : i8, i8, i1, i1, i8, i8
}
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8, i1, i1, i8, i8) {
    %true = arith.constant true
    %0 = arith.select %arg0, %arg1, %arg2 : i8
    %1 = arith.xori %arg0, %true : i1
    %2 = scf.if %arg0 -> (i8) {
      %3 = "test.compute"() : () -> i8
      scf.yield %3 : i8
    } else {
      scf.yield %arg2 : i8
    }
    return %arg1, %0, %arg0, %1, %2, %2 : i8, i8, i1, i1, i8, i8
  }
}
