// flags: --allow-unregistered-dialect --split-input-file
func.func @missing() {
  %0 = arith.constant 1 : i8
}
// -----
func.func @early() {
  return
  return
}
// -----
func.func @empty() {
  return
^nothing:
}
// -----
func.func @to_the_entry() {
  "x.region"() ({
  ^entry:
    cf.br ^entry
  }) : () -> ()
  return
}
