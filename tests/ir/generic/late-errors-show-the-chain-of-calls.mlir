// flags: --instantiate
// status: 1
!T = !builtin.var<"T", integer.signless>
generic.func @widen<!T>(%x: !T) -> i32 {
  %0 = arith.extsi %x : !T to i32
  generic.return %0 : i32
}
generic.func @outer<!T>(%x: !T) -> i32 {
  %0 = generic.call @widen(%x) : (!T) -> i32
  generic.return %0 : i32
}
func.func @main(%small: i8, %large: i64) {
  %0 = generic.call @outer(%small) : (i8) -> i32
  %1 = generic.call @outer(%large) : (i64) -> i32
  return
}
// ----- errors -----
<stdin>:5:8: error: 'arith.extsi' cannot take i64 to i32: the result must be wider
  %0 = arith.extsi %x : !T to i32
       ^
<stdin>:9:8: note: in @widen<i64>, which is called here
  %0 = generic.call @widen(%x) : (!T) -> i32
       ^
<stdin>:14:8: note: in @outer<i64>, which is called here
  %1 = generic.call @outer(%large) : (i64) -> i32
       ^
