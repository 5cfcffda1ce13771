// flags: --allow-unregistered-dialect
"t.a"() {a = distinct[7]<[affine_map<(d0) -> (d0 * 2)>]>, b = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>, c = distinct[3]<>} : () -> ()
"t.b"() ({
  "t.c"() {inner = affine_map<(d0) -> (d0 * 3)>} : () -> ()
}) {outer = affine_map<(d0) -> (d0 * 4)>, at = loc(fused<i32>["x", "y"("f":1:2)])} : () -> ()
%0 = "t.d"() <{inline = affine_map<(d0) -> (d0 * 5)>}> : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2xi1, affine_map<(d0) -> (d0 * 2)>>>
// ----- output -----
#loc = loc("x")
#loc1 = loc("f":1:2)
#map = affine_map<(d0) -> (d0 * 2)>
#map1 = affine_map<(d0) -> (d0 * 3)>
#map2 = affine_map<(d0) -> (d0 * 4)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
#loc2 = loc("y"(#loc1))
!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, memref<2xi1, #map>>
#distinct = distinct[0]<[#map]>
#loc3 = loc(fused<i32>[#loc, #loc2])
module {
  "t.a"() {a = #distinct, b = #set, c = distinct[1]<>} : () -> ()
  "t.b"() ({
    "t.c"() {inner = #map1} : () -> ()
  }) {at = #loc3, outer = #map2} : () -> ()
  %0 = "t.d"() <{inline = affine_map<(d0) -> (d0 * 5)>}> : () -> !tuple
}
