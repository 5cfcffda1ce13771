// command: run
// status: 1
func.func @main() {
  %p = ub.poison : i1
  cf.cond_br %p, ^end, ^end
^end:
  return
}
// ----- errors -----
<stdin>:5:3: error: 'cf.cond_br' lets poison decide where control goes
  cf.cond_br %p, ^end, ^end
  ^
