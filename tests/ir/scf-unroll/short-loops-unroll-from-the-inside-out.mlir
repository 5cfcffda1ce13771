// flags: --scf-unroll=max-trips=2 --allow-unregistered-dialect
func.func @f(%x: i8, %y: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c2 iter_args(%a = %x, %b = %y) -> (i8, i8) {
    scf.for %j = %c0 to %c2 step %c1 { "test.point"(%i, %j, %a) : (index, index, i8) -> () }
    scf.yield %b, %a : i8, i8
  }
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 { "test.too_long"() : () -> () }
  }
  return %r#0 : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: i8) -> i8 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    "test.point"(%c0, %c0, %arg0) : (index, index, i8) -> ()
    %c1_0 = arith.constant 1 : index
    "test.point"(%c0, %c1_0, %arg0) : (index, index, i8) -> ()
    %c2_1 = arith.constant 2 : index
    "test.point"(%c2_1, %c0, %arg1) : (index, index, i8) -> ()
    %c1_2 = arith.constant 1 : index
    "test.point"(%c2_1, %c1_2, %arg1) : (index, index, i8) -> ()
    scf.for %arg2 = %c0 to %c2 step %c1 {
      scf.for %arg3 = %c0 to %c3 step %c1 {
        "test.too_long"() : () -> ()
      }
    }
    return %arg0 : i8
  }
}
