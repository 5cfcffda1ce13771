// flags: --split-input-file
// status: 1
func.func @f(%n: index) { %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {} }
// -----
func.func @f(%n: index) { "scf.for"(%n, %n, %n, %n) ({ scf.yield }) : (index, index, index, index) -> () }
// -----
func.func @f(%n: index) { "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> () }
// -----
func.func @f(%n: index) { "scf.for"(%n, %n, %n) ({ ^bb0(%i: i8): scf.yield }) : (index, index, index) -> () }
// -----
func.func @f(%n: index, %c: i1) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %c : i1 }
}
// -----
scf.while : i1
// -----
scf.while : () -> () { scf.yield } do { scf.yield }
// -----
func.func @f(%n: index) { scf.parallel (%i, %j) = (%n) to (%n) step (%n) {} }
// -----
scf.parallel () = () to () step () {}
// -----
%zero = arith.constant 0 : index
scf.parallel (%i) = (%zero) to (%zero) step (%zero) {}
// -----
func.func @f(%n: index) { %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {} }
// -----
func.func @f(%n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) { ^bb0(%a: index): scf.reduce.return %a : index }
  }
}
// -----
func.func @f(%n: index, %c: i1) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%c : i1) { ^bb0(%a: i1, %b: i1): scf.reduce.return %a : i1 }
  }
}
// -----
func.func @f(%n: index, %c: i1) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) { ^bb0(%a: index, %b: index): scf.reduce.return %c : i1 }
  }
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:3:34: error: expected a type for each carried value, but found 2 for 1
func.func @f(%n: index) { %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> (index, index) {} }
                                 ^
<stdin>:5:27: error: 'scf.for' needs a result for each carried value, but has 0 for 1
func.func @f(%n: index) { "scf.for"(%n, %n, %n, %n) ({ scf.yield }) : (index, index, index, index) -> () }
                          ^
<stdin>:7:27: error: 'scf.for' needs its body to take the counter as an argument
func.func @f(%n: index) { "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> () }
                          ^
<stdin>:9:27: error: 'scf.for' has bounds of type index, but a counter of type i8
func.func @f(%n: index) { "scf.for"(%n, %n, %n) ({ ^bb0(%i: i8): scf.yield }) : (index, index, index) -> () }
                          ^
<stdin>:12:8: error: 'scf.for' passes i1 as value 0 but needs index, on the way into region 0
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %c : i1 }
       ^
<stdin>:12:68: note: the values come from this 'scf.yield'
  %r = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index { scf.yield %c : i1 }
                                                                   ^
<stdin>:15:13: error: expected a function type, not i1
scf.while : i1
            ^
<stdin>:17:1: error: 'scf.while' needs 'scf.condition' to end its first region
scf.while : () -> () { scf.yield } do { scf.yield }
^
<stdin>:17:24: note: it ends with this 'scf.yield'
scf.while : () -> () { scf.yield } do { scf.yield }
                       ^
<stdin>:19:49: error: expected a value for each counter, but found 1 for 2
func.func @f(%n: index) { scf.parallel (%i, %j) = (%n) to (%n) step (%n) {} }
                                                ^
<stdin>:21:1: error: 'scf.parallel' needs at least one dimension
scf.parallel () = () to () step () {}
^
<stdin>:24:1: error: 'scf.parallel' needs positive steps, but step 0 is 0
scf.parallel (%i) = (%zero) to (%zero) step (%zero) {}
^
<stdin>:26:32: error: 'scf.parallel' needs as many initial values and reductions as results, but has 1 and 0 for 1
func.func @f(%n: index) { %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {} }
                               ^
<stdin>:30:5: error: 'scf.reduce' needs region 0 to take two arguments of type index
    scf.reduce(%n : index) { ^bb0(%a: index): scf.reduce.return %a : index }
    ^
<stdin>:36:5: error: 'scf.reduce' has i1 as operand 0, but its loop gives index
    scf.reduce(%c : i1) { ^bb0(%a: i1, %b: i1): scf.reduce.return %a : i1 }
    ^
<stdin>:42:58: error: 'scf.reduce.return' returns i1 from a reduction of index
    scf.reduce(%n : index) { ^bb0(%a: index, %b: index): scf.reduce.return %c : i1 }
                                                         ^
