// flags: --allow-unregistered-dialect 
"t.strings"() {a = "tab\t line\n quote\" slash\\ \00\e2\82\AC é", b = "typed" : i32, c = "plain" : none} : () -> ()
"t.symbols"() {a = @one, b = @"two words"::@x :: @y, "a key" = unit, bare} : () -> ()
"t.nested"() {a = [], b = [1, [i32, {}], {z = 1, y = [false]}]} : () -> ()
"t.arrays"() {a = array<i64>, b = array<i1: true, false>, c = array<f32: 1.0, 0xFF800000>, d = array<si8: -4, 5>} : () -> ()
"t.distinct"() {a = distinct[9]<1>, b = distinct[4]<>, c = distinct[9]<1>, d = distinct[2]<1>} : () -> ()
// ----- output -----
#distinct = distinct[0]<1 : i64>
#distinct1 = distinct[1]<1 : i64>
module {
  "t.strings"() {a = "tab\09 line\0A quote\22 slash\\ \00\E2\82\AC \C3\A9", b = "typed" : i32, c = "plain"} : () -> ()
  "t.symbols"() {a = @one, "a key", b = @"two words"::@x::@y, bare} : () -> ()
  "t.nested"() {a = [], b = [1, [i32, {}], {y = [false], z = 1 : i64}]} : () -> ()
  "t.arrays"() {a = array<i64>, b = array<i1: true, false>, c = array<f32: 1.000000e+00, 0xFF800000>, d = array<si8: -4, 5>} : () -> ()
  "t.distinct"() {a = #distinct, b = distinct[2]<>, c = #distinct, d = #distinct1} : () -> ()
}
