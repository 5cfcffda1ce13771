// command: run
// status: 1
func.func @main() {
  %0 = ub.poison : vector<2xi32>
  vector.print %0 : vector<2xi32>
  return
}
// ----- errors -----
<stdin>:5:3: error: 'vector.print' prints poison
  vector.print %0 : vector<2xi32>
  ^
