// flags: '--pass-pipeline=func.func(scf.if(cse))'
// status: 1
func.func @f(%c: i1) {
  scf.if %c {
  }
  return
}
// ----- errors -----
<stdin>:4:3: error: 'scf.if' is not known to be isolated, so no pass can run on it alone
  scf.if %c {
  ^
