// command: run
// status: 1
// flags: --arg 0
func.func @main(%step: index) {
  %c1 = index.constant 1
  scf.for %i = %step to %c1 step %step {}
  return
}
// ----- errors -----
<stdin>:6:3: error: 'scf.for' has a step that is not positive
  scf.for %i = %step to %c1 step %step {}
  ^
