// flags: --pass-pipeline=builtin.module(func.func(cse),symbol-dce) --mlir-disable-threading --print-changes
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
// -----// Changes by cse ('func.func' operation: @f) //----- //
  func.func @f(%2: i32) -> i32 {
    %5 = arith.muli %2, %2 : i32
-   %7 = arith.muli %2, %2 : i32                            // reuse equivalent op
-   %9 = arith.addi %5, %7 : i32
+   %9 = arith.addi %5, %5 : i32                            // reuse equivalent op
    return %9 : i32
  }

// -----// Changes by symbol-dce ('builtin.module' operation) //----- //
  ...
      return %9 : i32
    }
-   func.func private @g() {                                // erase dead symbols
-     return                                                // erase dead symbols
-   }
  }
