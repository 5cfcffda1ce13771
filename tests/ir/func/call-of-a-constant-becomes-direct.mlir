// flags: --canonicalize
func.func private @known(i32) -> i32
func.func @f(%unknown: (i32) -> i32, %x: i32) -> (i32, (i32) -> i32) {
  %known = constant @known : (i32) -> i32
  %a = call_indirect %known(%x) : (i32) -> i32
  %b = call_indirect %unknown(%a) : (i32) -> i32
  return %b, %known : i32, (i32) -> i32
}
// ----- output -----
module {
  func.func private @known(i32) -> i32
  func.func @f(%arg0: (i32) -> i32, %arg1: i32) -> (i32, (i32) -> i32) {
    %f = constant @known : (i32) -> i32
    %0 = call @known(%arg1) : (i32) -> i32
    %1 = call_indirect %arg0(%0) : (i32) -> i32
    return %1, %f : i32, (i32) -> i32
  }
}
