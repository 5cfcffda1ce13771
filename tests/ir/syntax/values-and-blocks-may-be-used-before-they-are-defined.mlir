// flags: --allow-unregistered-dialect 
"t.graph"() ({
  "t.early"(%pair#1, %a_rather_long_name07, %pair) : (i8, i1, i16) -> ()
  %pair:2, %a_rather_long_name07, %a_rather_long_name7 = "t.make"() : () -> (i16, i8, i1, f32)
}, {}, {
  %pair = "t.again"() : () -> f64
  "t.branch"(%pair)[^later, ^1] : (f64) -> ()
^1:
  "t.inner"() ({
  ^1():
    "t.end"() : () -> ()
  }) : () -> ()
  "t.end"() : () -> ()
^later(%x-y.$: f64):
  "t.end"(%x-y.$) : (f64) -> ()
}) : () -> ()
// ----- output -----
module {
  "t.graph"() ({
    "t.early"(%0#1, %0#2, %0#0) : (i8, i1, i16) -> ()
    %0:4 = "t.make"() : () -> (i16, i8, i1, f32)
  }, {
  }, {
    %0 = "t.again"() : () -> f64
    "t.branch"(%0)[^bb2, ^bb1] : (f64) -> ()
  ^bb1:  // pred: ^bb0
    "t.inner"() ({
      "t.end"() : () -> ()
    }) : () -> ()
    "t.end"() : () -> ()
  ^bb2(%1: f64):  // pred: ^bb0
    "t.end"(%1) : (f64) -> ()
  }) : () -> ()
}
