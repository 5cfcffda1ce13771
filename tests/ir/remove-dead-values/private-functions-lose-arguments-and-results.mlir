// flags: --remove-dead-values
func.func private @work(%needed: i32 {a.first}, %idle: i32 {a.second}, %again: i1) -> (i32 {a.wasted}, i32 {a.kept}) {
  %waste = arith.muli %idle, %idle : i32
  scf.if %again {
    %deeper:2 = func.call @work(%needed, %waste, %again) : (i32, i32, i1) -> (i32, i32)
  }
  return %waste, %needed : i32, i32
}
func.func @main(%x: i32, %c: i1) -> i32 {
  %costly = arith.divsi %x, %x : i32
  %r:2 = call @work(%x, %costly, %c) : (i32, i32, i1) -> (i32, i32)
  return %r#1 : i32
}
// unlike MLIR (weaker): MLIR's clean-up also sees that the condition is true inside its scf.if
// ----- output -----
module {
  func.func private @work(%arg0: i32 {a.first}, %arg1: i1) -> (i32 {a.kept}) {
    scf.if %arg1 {
      %0 = func.call @work(%arg0, %arg1) : (i32, i1) -> i32
    }
    return %arg0 : i32
  }
  func.func @main(%arg0: i32, %arg1: i1) -> i32 {
    %0 = call @work(%arg0, %arg1) : (i32, i1) -> i32
    return %0 : i32
  }
}
