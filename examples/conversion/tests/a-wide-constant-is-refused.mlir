// flags: --narrow-indices
// status: 1
func.func @far() -> index {
  %0 = index.constant 5000000000
  return %0 : index
}
// ----- errors -----
<stdin>:4:8: error: 'index.constant' is not legal, and no pattern converts it
  %0 = index.constant 5000000000
       ^
<stdin>:4:8: note: 'lower-constant' on 'index.constant' declined: the value needs more than 32 bits
