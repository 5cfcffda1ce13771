// flags: --pass-pipeline=builtin.module(func.func(cse),symbol-dce) --mlir-disable-threading --mlir-print-ir-before=cse --mlir-print-ir-module-scope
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
// -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.muli %arg0, %arg0 : i32
    %2 = arith.addi %0, %1 : i32
    return %2 : i32
  }
  func.func private @g() {
    return
  }
}


// -----// IR Dump Before CSE (cse) ('func.func' operation: @g) //----- //
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
  func.func private @g() {
    return
  }
}
