// flags: --convert-scf-to-cf --allow-unregistered-dialect
func.func @f(%c: i1, %n: index, %x: i8, %y: i8) -> i8 {
  %r = scf.index_switch %n -> i8
  case 0 { scf.yield %x : i8 }
  case 4294967296 {
    scf.if %c { "test.then"() : () -> () }
    scf.yield %y : i8
  }
  default {
    %z = scf.execute_region -> i8 { scf.yield %y : i8 }
    scf.yield %z : i8
  }
  return %r : i8
}
// unlike MLIR (sound): MLIR cuts the selector to 32 bits, where two cases may be the same
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: i8, %arg3: i8) -> i8 {
    %0 = arith.index_cast %arg1 : index to i64
    cf.switch %0 : i64, [
      default: ^bb5,
      0: ^bb1,
      4294967296: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    cf.br ^bb8(%arg2 : i8)
  ^bb2:  // pred: ^bb0
    cf.cond_br %arg0, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    "test.then"() : () -> ()
    cf.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    cf.br ^bb8(%arg3 : i8)
  ^bb5:  // pred: ^bb0
    cf.br ^bb6
  ^bb6:  // pred: ^bb5
    cf.br ^bb7(%arg3 : i8)
  ^bb7(%1: i8):  // pred: ^bb6
    cf.br ^bb8(%1 : i8)
  ^bb8(%2: i8):  // 3 preds: ^bb1, ^bb4, ^bb7
    return %2 : i8
  }
}
