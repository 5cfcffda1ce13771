// flags: --allow-unregistered-dialect 
"t.maps"() {a = affine_map<() -> ()>, b = affine_map<(row, column)[n] -> (row * 4 + column - n, -row floordiv 2)>,
            c = affine_map<(i)[s] -> ((i + 1) mod 3 * s, i ceildiv s, 2 * i - -5, -(i - 9223372036854775807))>} : () -> ()
"t.sets"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 0)>, b = affine_set<(i) : ()>} : () -> ()
// ----- output -----
#map = affine_map<() -> ()>
#map1 = affine_map<(d0, d1)[s0] -> (d0 * 4 + d1 - s0, (-d0) floordiv 2)>
#map2 = affine_map<(d0)[s0] -> (((d0 + 1) mod 3) * s0, d0 ceildiv s0, d0 * 2 + 5, -(d0 - 9223372036854775807))>
#set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 == 0)>
#set1 = affine_set<(d0) : (0 == 0)>
module {
  "t.maps"() {a = #map, b = #map1, c = #map2} : () -> ()
  "t.sets"() {a = #set, b = #set1} : () -> ()
}
