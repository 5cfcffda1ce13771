// flags: --instantiate
!T = !builtin.var<"T", integer.signless>
generic.func @narrow<!T>(%x: !T) -> i64 {
  %0 = arith.trunci %x : !T to i64
  generic.return %0 : i64
}
generic.func @unused<!T>(%x: !T, %byte: i8) -> i64 {
  %0 = generic.call @narrow(%byte) : (i8) -> i64
  generic.return %0 : i64
}
func.func private @kept()
// ----- output -----
module {
  func.func private @kept()
}
