// flags: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%x: i32 loc("shared"("a.c":1:2))) {
  "t.a"() {m = affine_map<() -> (1)>} : () -> () loc(callsite("shared"("a.c":1:2) at "b.c":3:4 to :9))
  "t.b"() : () -> () loc(fused<"why">["b.c":3:4 to 5:6, "c.c":4000000000:1])
  return loc(unknown)
} loc("a.c":1:1)
// ----- output -----
module {
  func.func @f(%arg0: i32 loc("shared"("a.c":1:2))) {
    "t.a"() {m = affine_map<() -> (1)>} : () -> () loc(callsite("shared"("a.c":1:2) at "b.c":3:4 to :9))
    "t.b"() : () -> () loc(fused<"why">["b.c":3:4 to 5:6, "c.c":4000000000:1])
    return loc(unknown)
  } loc("a.c":1:1)
} loc("<stdin>":0:0)
