// flags: --allow-unregistered-dialect --split-input-file
// status: 1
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
// ----- output -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'arith.constant' is the last op of its block, but is no terminator
  %0 = arith.constant 1 : i8
       ^
<stdin>:8:3: error: 'func.return' ends a block, so no op may follow it
  return
  ^
<stdin>:12:1: error: 'func.func' has an empty block, where a terminator is needed
func.func @empty() {
^
<stdin>:18:3: error: 'x.region' has a region whose first block is branched to
  "x.region"() ({
  ^
<stdin>:20:5: note: the branch is here
    cf.br ^entry
    ^
