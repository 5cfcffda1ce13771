// flags: --allow-unregistered-dialect 
func.func private @declared(i32 {t.a}, f32) -> (i1, i8 {t.b = 2}) attributes {t.c}
func.func nested @curried() -> ((i1) -> i1)
func.func public @labelled(i32) -> i32 {
^entry(%x: i32):
  return %x : i32
}
// ----- output -----
module {
  func.func private @declared(i32 {t.a}, f32) -> (i1, i8 {t.b = 2 : i64}) attributes {t.c}
  func.func nested @curried() -> ((i1) -> i1)
  func.func public @labelled(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
}
