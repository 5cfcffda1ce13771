// flags: --allow-unregistered-dialect --mlir-print-debuginfo
func.func @f(%x: i32 loc("shared"("a.c":1:2))) {
  "t.a"() {m = affine_map<() -> (1)>} : () -> () loc(callsite("shared"("a.c":1:2) at "b.c":3:4 to :9))
  "t.b"() : () -> () loc(fused<"why">["b.c":3:4 to 5:6, "c.c":4000000000:1])
  return loc(unknown)
} loc("a.c":1:1)
// ----- output -----
#loc2 = loc("a.c":1:2)
#map = affine_map<() -> (1)>
#loc7 = loc("shared"(#loc2))
module {
  func.func @f(%arg0: i32 loc("shared"(#loc2))) {
    "t.a"() {m = #map} : () -> () loc(#loc9)
    "t.b"() : () -> () loc(#loc8)
    return loc(#loc6)
  } loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("a.c":1:1)
#loc3 = loc("b.c":3:4 to :9)
#loc4 = loc("b.c":3:4 to 5:6)
#loc5 = loc("c.c":4000000000:1)
#loc6 = loc(unknown)
#loc8 = loc(fused<"why">[#loc4, #loc5])
#loc9 = loc(callsite(#loc7 at #loc3))
