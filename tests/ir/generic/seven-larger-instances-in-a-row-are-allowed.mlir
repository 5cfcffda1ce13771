// flags: --instantiate --symbol-dce
!T = !builtin.var<"T", any>
generic.func @grow<!T>() {
  generic.call @grow<tuple<i1>>() : () -> ()
  generic.call @grow<tuple<tuple<i1>>>() : () -> ()
  generic.call @grow<tuple<tuple<tuple<i1>>>>() : () -> ()
  generic.call @grow<tuple<tuple<tuple<tuple<i1>>>>>() : () -> ()
  generic.call @grow<tuple<tuple<tuple<tuple<tuple<i1>>>>>>() : () -> ()
  generic.call @grow<tuple<tuple<tuple<tuple<tuple<tuple<i1>>>>>>>() : () -> ()
  generic.call @grow<tuple<tuple<tuple<tuple<tuple<tuple<tuple<i1>>>>>>>>() : () -> ()
  generic.return
}
func.func private @start() {
  generic.call @grow<i1>() : () -> ()
  return
}
// ----- output -----
module {
}
