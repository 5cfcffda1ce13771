// flags: --check-semantics --canonicalize
module attributes {shader.target = #shader.target} {
  func.func @f(%x: index, %cell: memref<index>) -> (index, index, index) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %0 = arith.addi %x, %zero : index
    %held = memref.load %cell[] : memref<index>
    %1 = arith.muli %held, %one : index
    %2 = math.ctlz %one : index
    return %0, %1, %2 : index, index, index
  }
}
// ----- output -----
module attributes {shader.target = #shader.target} {
  func.func @f(%arg0: index, %arg1: memref<index>) -> (index, index, index) {
    %c31 = arith.constant 31 : index
    %0 = memref.load %arg1[] : memref<index>
    return %arg0, %0, %c31 : index, index, index
  }
}
