// status: 1
func.func @f(%x: i8) {
  %r = index.casts %x : i8 to i16
  return
}
// ----- errors -----
<stdin>:3:8: error: 'index.casts' cannot take i8 to i16: one must be an index and the other an integer
  %r = index.casts %x : i8 to i16
       ^
