// flags: --sccp
func.func private @twice(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func private @address_taken(%x: i32) -> i32 {
  return %x : i32
}
func.func private @recursive(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^again, ^done(%x : i32)
^again:
  %r = call @recursive(%x, %c) : (i32, i1) -> i32
  cf.br ^done(%r : i32)
^done(%y: i32):
  return %y : i32
}
func.func @caller(%c: i1) -> (i32, i32, i32, i32, (i32) -> i32) {
  %four = arith.constant 4 : i32
  %a = call @twice(%four) : (i32) -> i32
  %b = call @public(%four) : (i32) -> i32
  %d = call @address_taken(%four) : (i32) -> i32
  %e = call @recursive(%a, %c) : (i32, i1) -> i32
  %f = constant @address_taken : (i32) -> i32
  return %a, %b, %d, %e, %f : i32, i32, i32, i32, (i32) -> i32
}
// unlike MLIR (order): constants stand in the order in which they are met
// ----- output -----
module {
  func.func private @twice(%arg0: i32) -> i32 {
    %c8_i32 = arith.constant 8 : i32
    return %c8_i32 : i32
  }
  func.func @public(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func private @address_taken(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func private @recursive(%arg0: i32, %arg1: i1) -> i32 {
    %c8_i32 = arith.constant 8 : i32
    cf.cond_br %arg1, ^bb1, ^bb2(%c8_i32 : i32)
  ^bb1:  // pred: ^bb0
    %0 = call @recursive(%c8_i32, %arg1) : (i32, i1) -> i32
    cf.br ^bb2(%c8_i32 : i32)
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    return %c8_i32 : i32
  }
  func.func @caller(%arg0: i1) -> (i32, i32, i32, i32, (i32) -> i32) {
    %c4_i32 = arith.constant 4 : i32
    %c8_i32 = arith.constant 8 : i32
    %f = constant @address_taken : (i32) -> i32
    %0 = call @twice(%c4_i32) : (i32) -> i32
    %1 = call @public(%c4_i32) : (i32) -> i32
    %2 = call @address_taken(%c4_i32) : (i32) -> i32
    %3 = call @recursive(%c8_i32, %arg0) : (i32, i1) -> i32
    return %c8_i32, %1, %2, %c8_i32, %f : i32, i32, i32, i32, (i32) -> i32
  }
}
