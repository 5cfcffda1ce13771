// flags: --canonicalize --explain-rewrites -o /dev/null
func.func @f(%n: index, %step: index, %c: i1) {
  scf.for %i = %step to %n step %step {
    cf.assert %c, "holds"
  }
  return
}
// ----- errors -----
<stdin>:3:3: remark: 'scf.for' does not match remove-short-loop: it may run more than once
  scf.for %i = %step to %n step %step {
  ^
<stdin>:3:3: remark: 'scf.for' does not match forward-last-yield: it yields no value from outside
  scf.for %i = %step to %n step %step {
  ^
<stdin>:3:3: remark: 'scf.for' does not match simplify-carried-values: it passes on no values that can be followed
  scf.for %i = %step to %n step %step {
  ^
<stdin>:4:5: remark: 'cf.assert' does not match drop-true-assertion: the condition is not the constant true
    cf.assert %c, "holds"
    ^
