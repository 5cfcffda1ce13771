// flags: --allow-unregistered-dialect --split-input-file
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
