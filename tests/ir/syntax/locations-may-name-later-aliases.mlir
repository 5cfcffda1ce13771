// flags: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
#early = loc("early.c":1:2)
module {
func.func @f(%a: i32 loc(#late), %b: i32 loc("b")) {
  "t.spans"() {a = loc("f.c":3), b = loc("f.c":3:4 to :9), c = loc("f.c":3:4 to 5:6)} : () -> () loc(#early)
  "t.nested"() ({
  ^entry(%c: i1 loc(#late)):
    "t.end"() : () -> () loc(callsite("inner"(#early) at fused<"why">[unknown, "x.c":8:9, "y"]))
  }) : () -> () loc(#late)
  return loc(fused[])
} loc(unknown)
} loc(unknown)
#late = loc("late.c":4000000000:2000000)
// ----- output -----
module {
  func.func @f(%arg0: i32 loc("late.c":4000000000:2000000), %arg1: i32 loc("b")) {
    "t.spans"() {a = loc("f.c":3:0), b = loc("f.c":3:4 to :9), c = loc("f.c":3:4 to 5:6)} : () -> () loc("early.c":1:2)
    "t.nested"() ({
    ^bb0(%arg2: i1 loc("late.c":4000000000:2000000)):
      "t.end"() : () -> () loc(callsite("inner"("early.c":1:2) at fused<"why">["x.c":8:9, "y"]))
    }) : () -> () loc("late.c":4000000000:2000000)
    return loc(unknown)
  } loc(unknown)
} loc(unknown)
