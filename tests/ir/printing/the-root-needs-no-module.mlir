// flags: --no-implicit-module --verify-roundtrip -p 'func.func(cse)'
func.func @f(%x: i8) -> i8 {
  %unused = arith.addi %x, %x : i8
  return %x : i8
}
// ----- output -----
func.func @f(%arg0: i8) -> i8 {
  return %arg0 : i8
}
