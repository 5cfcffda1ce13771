// flags: --allow-unregistered-dialect --canonicalize
func.func @f(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [
    default: ^a(%x, %y : i32, i32),
    1: ^b(%x, %y, %flag : i32, i32, i32),
    2: ^a(%y, %flag : i32, i32),
    3: ^b(%y, %x, %x : i32, i32, i32)
  ]
^a(%idle: i32, %p: i32):
  "a.first"() : () -> ()
  return %p : i32
^b(%q: i32, %unused: i32, %r: i32):
  %s = arith.subi %q, %r : i32
  return %s : i32
}
// ----- output -----
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    cf.switch %arg0 : i32, [
      default: ^bb1(%arg2 : i32),
      1: ^bb2(%arg1, %arg0 : i32, i32),
      2: ^bb1(%arg0 : i32),
      3: ^bb2(%arg2, %arg1 : i32, i32)
    ]
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    "a.first"() : () -> ()
    return %0 : i32
  ^bb2(%1: i32, %2: i32):  // 2 preds: ^bb0, ^bb0
    %3 = arith.subi %1, %2 : i32
    return %3 : i32
  }
}
