// flags: --canonicalize
// status: 1
func.func @f(%x: i32) -> i32 {
  %twice = buggy.double %x : i32
  return %twice : i32
}
