// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%n: index, %x: i8, %y: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %n to %n step %c1 { "test.never"() : () -> () }
  scf.for %i = %c3 to %c1 step %n { "test.never"() : () -> () }
  scf.for %i = %c1 to %c3 step %c3 { "test.once"(%i) : (index) -> () }
  %next = arith.addi %n, %c1 overflow<nsw> : index
  scf.for %i = %n to %next step %c1 { "test.once"(%i) : (index) -> () }
  %last = scf.for %i = %c1 to %c3 step %c1 iter_args(%a = %x) -> i8 { scf.yield %y : i8 }
  return %last : i8
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: i8) -> i8 {
    %c1 = arith.constant 1 : index
    "test.once"(%c1) : (index) -> ()
    "test.once"(%arg0) : (index) -> ()
    return %arg2 : i8
  }
}
