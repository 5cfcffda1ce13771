// flags: --pass-pipeline=builtin.module(func.func(cse),symbol-dce) --mlir-disable-threading --mlir-print-ir-after-all --mlir-print-ir-after-change
func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func private @g() {
  return
}
// ----- output -----
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
}
// ----- errors -----
// -----// IR Dump After CSE (cse) //----- //
func.func @f(%arg0: i32) -> i32 {
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.addi %0, %0 : i32
  return %1 : i32
}

// -----// IR Dump After SymbolDCE (symbol-dce) //----- //
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
}
