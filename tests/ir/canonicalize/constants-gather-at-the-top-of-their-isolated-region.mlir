// flags: --allow-unregistered-dialect --canonicalize
func.func @f(%c: i1) {
  %one = arith.constant 1 : i32
  "a.use"(%one) : (i32) -> ()
  scf.if %c {
    %again = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    "a.use"(%again, %two) : (i32, i32) -> ()
  }
  "a.may_be_isolated"() ({
    "a.first"() : () -> ()
    %own = arith.constant 1 : i32
    "a.use"(%own) : (i32) -> ()
  }) : () -> ()
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i1) {
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    "a.use"(%c1_i32) : (i32) -> ()
    scf.if %arg0 {
      "a.use"(%c1_i32, %c2_i32) : (i32, i32) -> ()
    }
    "a.may_be_isolated"() ({
      %c1_i32_0 = arith.constant 1 : i32
      "a.first"() : () -> ()
      "a.use"(%c1_i32_0) : (i32) -> ()
    }) : () -> ()
    return
  }
}
