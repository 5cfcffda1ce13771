// flags: --canonicalize
func.func @f(%more: i1, %x: i32) -> i32 {
  %never = arith.constant false
  %two = arith.constant 2 : i32
  cf.cond_br %never, ^head(%x : i32), ^exit
^head(%n: i32):
  cf.cond_br %more, ^body, ^exit
^body:
  %half = arith.addi %n, %two : i32
  %whole = arith.subi %half, %two : i32
  %step = arith.addi %whole, %two : i32
  cf.br ^head(%step : i32)
^exit:
  return %x : i32
}
// unlike MLIR (endless): MLIR rewrites the unreachable loop for ever
// ----- output -----
module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    return %arg1 : i32
  }
}
