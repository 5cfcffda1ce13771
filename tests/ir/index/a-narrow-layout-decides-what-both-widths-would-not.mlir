// flags: --canonicalize
module attributes {shader.target = #shader.target} {
  func.func @sizes() -> (index, index, i64, i1) {
    %minus = index.constant -1
    %wrapped = index.constant 4294967295
    %two = index.constant 2
    %size = index.sizeof
    %half = index.divu %minus, %two
    %wide = index.castu %minus : index to i64
    %same = index.cmp eq(%minus, %wrapped)
    return %size, %half, %wide, %same : index, index, i64, i1
  }
}
// ----- output -----
module attributes {shader.target = #shader.target} {
  func.func @sizes() -> (index, index, i64, i1) {
    %idx32 = index.constant 32
    %idx2147483647 = index.constant 2147483647
    %c4294967295_i64 = arith.constant 4294967295 : i64
    %true = index.bool.constant true
    return %idx32, %idx2147483647, %c4294967295_i64, %true : index, index, i64, i1
  }
}
