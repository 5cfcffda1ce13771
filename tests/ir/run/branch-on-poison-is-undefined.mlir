// command: run
func.func @main() {
  %p = ub.poison : i1
  cf.cond_br %p, ^end, ^end
^end:
  return
}
