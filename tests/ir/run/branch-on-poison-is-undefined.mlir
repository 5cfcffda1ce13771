// command: run
// status: 1
func.func @main() {
  %p = ub.poison : i1
  cf.cond_br %p, ^end, ^end
^end:
  return
}
// ----- errors -----
<stdin>:4:8: error: the table of 'ub.poison' has a mistake in .attributes, at 'value': the default of a dialect's attribute can only be '<>'
  %p = ub.poison : i1
       ^
