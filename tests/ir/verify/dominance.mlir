// flags: --allow-unregistered-dialect --split-input-file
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
