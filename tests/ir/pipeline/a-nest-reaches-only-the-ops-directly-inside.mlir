// flags: '--pass-pipeline=builtin.module(func.func(cse))'
func.func @direct() {
  %dead = arith.constant 1 : i32
  return
}
module {
  func.func @deeper() {
    %stays = arith.constant 1 : i32
    return
  }
}
// ----- output -----
module {
  func.func @direct() {
    return
  }
  module {
    func.func @deeper() {
      %c1_i32 = arith.constant 1 : i32
      return
    }
  }
}
