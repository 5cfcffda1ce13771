// flags: --allow-unregistered-dialect --split-input-file
// status: 1
func.func @count(%x: i8) {
  cf.br ^next(%x : i8)
^next:
  return
}
// -----
func.func @type(%x: i8) {
  cf.br ^next(%x : i8)
^next(%y: i16):
  return
}
// -----
func.func @yielded_count(%x: i8) {
  scf.execute_region {
    scf.yield %x : i8
  }
  return
}
// -----
func.func @yielded_type(%x: i8) {
  %0 = scf.execute_region -> i16 {
    scf.yield %x : i8
  }
  return
}
// ----- output -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:3: error: 'cf.br' passes 1 value to successor 0, which takes 0
  cf.br ^next(%x : i8)
  ^
<stdin>:10:3: error: 'cf.br' passes i8 to argument 0 of successor 0, which takes i16
  cf.br ^next(%x : i8)
  ^
<stdin>:16:3: error: 'scf.execute_region' passes 1 value but needs 0, on the way to its results
  scf.execute_region {
  ^
<stdin>:17:5: note: the values come from this 'scf.yield'
    scf.yield %x : i8
    ^
<stdin>:23:8: error: 'scf.execute_region' passes i8 as value 0 but needs i16, on the way to its results
  %0 = scf.execute_region -> i16 {
       ^
<stdin>:24:5: note: the values come from this 'scf.yield'
    scf.yield %x : i8
    ^
