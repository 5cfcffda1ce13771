// flags: --canonicalize --check-handles
// status: 1
func.func @f(%x: i32) -> i32 {
  %copy = buggy.copy %x : i32
  return %copy : i32
}
