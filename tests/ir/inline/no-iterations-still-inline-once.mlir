// flags: --inline=max-iterations=0
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @f(%x: i32) -> i32 {
  %0 = call @same(%x) : (i32) -> i32
  return %0 : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
}
