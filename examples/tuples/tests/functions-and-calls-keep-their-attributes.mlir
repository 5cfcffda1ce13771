// flags: --flatten-tuples
!pair = tuple<i8, f32>
func.func private @external(tuple<> {t.gone}, !pair {t.both}, i1) -> (tuple<!pair, i1> {t.all})
func.func @caller(%pair: !pair, %flag: i1 {t.flag}) -> f32 {
  %none = tuple.make() : () -> tuple<>
  %0 = call @external(%none, %pair, %flag) {arg_attrs = [{t.gone}, {t.both}, {}], res_attrs = [{t.all}]}
      : (tuple<>, !pair, i1) -> tuple<!pair, i1>
  %f = constant @external : (tuple<>, !pair, i1) -> tuple<!pair, i1>
  %1 = tuple.get %0[0] : tuple<!pair, i1> -> !pair
  %2 = call_indirect %f(%none, %1, %flag) : (tuple<>, !pair, i1) -> tuple<!pair, i1>
  %3 = tuple.get %2[0] : tuple<!pair, i1> -> !pair
  %4 = tuple.get %3[1] : !pair -> f32
  return %4 : f32
}
// ----- output -----
module {
  func.func private @external(i8 {t.both}, f32 {t.both}, i1) -> (i8 {t.all}, f32 {t.all}, i1 {t.all})
  func.func @caller(%arg0: i8, %arg1: f32, %arg2: i1 {t.flag}) -> f32 {
    %0:3 = call @external(%arg0, %arg1, %arg2) {arg_attrs = [{t.both}, {t.both}, {}], res_attrs = [{t.all}, {t.all}, {t.all}]} : (i8, f32, i1) -> (i8, f32, i1)
    %f = constant @external : (i8, f32, i1) -> (i8, f32, i1)
    %1:3 = call_indirect %f(%0#0, %0#1, %arg2) : (i8, f32, i1) -> (i8, f32, i1)
    return %1#1 : f32
  }
}
