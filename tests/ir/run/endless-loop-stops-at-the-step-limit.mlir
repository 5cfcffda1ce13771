// command: run
// status: 1
// flags: --step-limit 1000
func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
// ----- errors -----
<stdin>:7:3: error: 'cf.br' is past the limit of 1000 steps
  cf.br ^again
  ^
