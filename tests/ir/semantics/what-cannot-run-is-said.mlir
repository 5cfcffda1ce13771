// flags: --patterns inputs/wrong.rules --check-semantics --allow-unregistered-dialect --semantics-steps 50
func.func @foreign_op(%x: i8) -> i8 {
  %0 = "my.op"(%x) : (i8) -> i8
  return %0 : i8
}
func.func @foreign_type(%x: !my.type) {
  return
}
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}
// ----- output -----
module {
  func.func @foreign_op(%arg0: i8) -> i8 {
    %0 = "my.op"(%arg0) : (i8) -> i8
    return %0 : i8
  }
  func.func @foreign_type(%arg0: !my.type) {
    return
  }
  func.func @endless() {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
  }
}
// ----- errors -----
<stdin>:2:1: warning: could not check @foreign_op: 'my.op' cannot be run: it has no evaluation
func.func @foreign_op(%x: i8) -> i8 {
^
<stdin>:6:1: warning: could not check @foreign_type: no value of type !my.type can be made up
func.func @foreign_type(%x: !my.type) {
^
<stdin>:9:1: warning: could not check @endless: 'cf.br' is past the limit of 50 steps
func.func @endless() {
^
