// flags: --canonicalize
func.func @generic(%x: !builtin.var<"T", integer.signless>, %n: i8) -> (!builtin.var<"T", integer.signless>, !builtin.var<"T", integer.signless>, i16, !builtin.var<"T", integer.signless>) {
  %a = arith.extsi %n : i8 to !builtin.var<"T", integer.signless>
  %i = arith.index_cast %x : !builtin.var<"T", integer.signless> to index
  %sum = arith.addi %x, %a : !builtin.var<"T", integer.signless>
  %r0 = arith.subi %x, %x : !builtin.var<"T", integer.signless>
  %r1 = arith.subi %sum, %a : !builtin.var<"T", integer.signless>
  %r2 = arith.trunci %a : !builtin.var<"T", integer.signless> to i16
  %r3 = arith.index_cast %i : index to !builtin.var<"T", integer.signless>
  return %r0, %r1, %r2, %r3 : !builtin.var<"T", integer.signless>, !builtin.var<"T", integer.signless>, i16, !builtin.var<"T", integer.signless>
}
// ----- output -----
!T = !builtin.var<"T", integer.signless>
module {
  func.func @generic(%arg0: !T, %arg1: i8) -> (!T, !T, i16, !T) {
    %0 = arith.index_cast %arg0 : !T to index
    %1 = arith.subi %arg0, %arg0 : !T
    %2 = arith.extsi %arg1 : i8 to i16
    %3 = arith.index_cast %0 : index to !T
    return %1, %arg0, %2, %3 : !T, !T, i16, !T
  }
}
