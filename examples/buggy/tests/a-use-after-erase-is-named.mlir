// flags: --canonicalize --check-handles
// status: 1
func.func @f(%x: i32) -> i32 {
  %copy = buggy.copy %x : i32
  return %copy : i32
}
// ----- errors -----
<stdin>:4:11: error: mica_op_loc was given an op 'buggy.copy' that was erased by pass 'canonicalize' in pattern 'drop-copy'
  %copy = buggy.copy %x : i32
          ^
mica: note: the call came from pass 'canonicalize'
mica: note: the call came from pattern 'drop-copy'
