// flags: --cse --mlir-print-ir-after=cse,canonicalise
// status: 1
func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func private @g() {
  return
}
// ----- errors -----
mica: error: there is no pass 'canonicalise' to show the IR around; did you mean 'canonicalize'?
