// flags: --allow-unregistered-dialect --split-input-file
// status: 1
func.func @later_in_the_block() {
  "x.use"(%0) : (i8) -> ()
  %0 = "x.def"() : () -> i8
  return
}
// -----
func.func @on_one_path(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  %0 = "x.def"() : () -> i8
  cf.br ^join
^join:
  scf.execute_region {
    "x.use"(%0) : (i8) -> ()
    scf.yield
  }
  return
}
// -----
func.func @inside_its_own_op() {
  %0 = scf.execute_region -> i8 {
    scf.yield %0 : i8
  }
  return
}
// -----
%0 = "x.def"() : () -> i8
"func.func"() <{sym_name = "isolated", function_type = () -> ()}> ({
  "x.use"(%0) : (i8) -> ()
  "func.return"() : () -> ()
}) : () -> ()
// ----- output -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:3: error: 'x.use' uses operand 0 where its definition does not dominate
  "x.use"(%0) : (i8) -> ()
  ^
<stdin>:5:8: note: the value is defined here
  %0 = "x.def"() : () -> i8
       ^
<stdin>:16:5: error: 'x.use' uses operand 0 where its definition does not dominate
    "x.use"(%0) : (i8) -> ()
    ^
<stdin>:12:8: note: the value is defined here
  %0 = "x.def"() : () -> i8
       ^
<stdin>:24:5: error: 'scf.yield' uses operand 0 where its definition does not dominate
    scf.yield %0 : i8
    ^
<stdin>:23:8: note: the value is defined here
  %0 = scf.execute_region -> i8 {
       ^
<stdin>:31:3: error: 'x.use' takes operand 0 from outside 'func.func', which is isolated
  "x.use"(%0) : (i8) -> ()
  ^
<stdin>:29:6: note: the value is defined here
%0 = "x.def"() : () -> i8
     ^
