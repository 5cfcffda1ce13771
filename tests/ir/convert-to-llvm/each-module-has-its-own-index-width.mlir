// flags: --convert-to-llvm
func.func @wide(%x: index) -> index {
  %y = arith.addi %x, %x : index
  return %y : index
}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @narrow(%x: index) -> index {
    %y = arith.addi %x, %x : index
    return %y : index
  }
}
// unlike MLIR (sound): it takes an index to have 64 bits whatever the layout says.
// ----- output -----
module {
  llvm.func @wide(%arg0: i64) -> i64 {
    %0 = llvm.add %arg0, %arg0 : i64
    llvm.return %0 : i64
  }
  module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
    llvm.func @narrow(%arg0: i32) -> i32 {
      %0 = llvm.add %arg0, %arg0 : i32
      llvm.return %0 : i32
    }
  }
}
