// flags: --instantiate
// status: 1
!T = !builtin.var<"T", any>
generic.func @grow<!T>() {
  generic.call @grow<tuple<!T, !T>>() : () -> ()
  generic.call @grow<tuple<!T>>() : () -> ()
  generic.return
}
func.func @main() {
  generic.call @grow<i1>() : () -> ()
  return
}
// ----- errors -----
<stdin>:4:1: error: 'generic.func' would have instances without end, since @grow calls itself with ever larger types
generic.func @grow<!T>() {
^
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<tuple<tuple<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>, tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>..., which is called here
  generic.call @grow<tuple<!T, !T>>() : () -> ()
  ^
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<tuple<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>, tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tupl..., which is called here
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>, tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tupl..., which is called here
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>, tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, ..., which is called here
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>, tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, t..., which is called here
<stdin>:5:3: note: in @grow<tuple<tuple<tuple<i1, i1>, tuple<i1, i1>>, tuple<tuple<i1, i1>, tuple<i1, i1>>>>, which is called here
<stdin>:5:3: note: in @grow<tuple<tuple<i1, i1>, tuple<i1, i1>>>, which is called here
<stdin>:5:3: note: in @grow<tuple<i1, i1>>, which is called here
<stdin>:10:3: note: in @grow<i1>, which is called here
  generic.call @grow<i1>() : () -> ()
  ^
