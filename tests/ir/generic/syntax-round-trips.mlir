!T = !builtin.var<"T", float>
!U = !builtin.var<"U", any>
!Pair = !generic.struct<Pair<!T, !U> {first: !T, "the rest": !U}>
generic.func private @first<!T, !U>(%pair: !Pair {note.kept}) -> !T attributes {note.too} {
  %0 = generic.extract %pair["first"] : !Pair -> !T
  %half = generic.literal -0.5 : !T
  %1 = arith.mulf %0, %half : !T
  generic.return %1 : !T
}
func.func @use(%x: f32, %n: index, %empty: !generic.struct<Empty {}>) -> (f32, f32) {
  %pair = generic.construct (%x, %n) : (f32, index) -> !generic.apply<!Pair, f32, index>
  %0 = generic.call @first(%pair) : (!generic.apply<!Pair, f32, index>) -> f32
  %1 = generic.call @first<f32, index>(%pair) : (!generic.apply<!Pair, f32, index>) -> f32
  return %0, %1 : f32, f32
}
// ----- output -----
!Empty = !generic.struct<Empty {}>
!Pair_f32_index = !generic.struct<Pair<f32, index> {first: f32, "the rest": index}>
!T = !builtin.var<"T", float>
!U = !builtin.var<"U", any>
!Pair_T_U = !generic.struct<Pair<!T, !U> {first: !T, "the rest": !U}>
module {
  generic.func private @first<!T, !U>(%arg0: !Pair_T_U {note.kept}) -> !T attributes {note.too} {
    %0 = generic.extract %arg0["first"] : !Pair_T_U -> !T
    %1 = generic.literal -0.5 : !T
    %2 = arith.mulf %0, %1 : !T
    generic.return %2 : !T
  }
  func.func @use(%arg0: f32, %arg1: index, %arg2: !Empty) -> (f32, f32) {
    %0 = generic.construct(%arg0, %arg1) : (f32, index) -> !Pair_f32_index
    %1 = generic.call @first(%0) : (!Pair_f32_index) -> f32
    %2 = generic.call @first<f32, index>(%0) : (!Pair_f32_index) -> f32
    return %1, %2 : f32, f32
  }
}
