// command: run
// flags: --arg 0
func.func @main(%step: index) {
  %c1 = index.constant 1
  scf.for %i = %step to %c1 step %step {}
  return
}
