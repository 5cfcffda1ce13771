// flags: --canonicalize
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} {
  func.func @wraps() -> i1 {
    %large = arith.constant 32767 : index
    %one = arith.constant 1 : index
    %sum = arith.addi %large, %one : index
    %less = arith.cmpi slt, %sum, %one : index
    return %less : i1
  }
}
// unlike MLIR (sound): it folds an index at 64 bits, whatever the layout says.
// ----- output -----
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16 : i64>} {
  func.func @wraps() -> i1 {
    %true = arith.constant true
    return %true : i1
  }
}
