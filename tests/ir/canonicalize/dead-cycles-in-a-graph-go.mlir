// flags: --allow-unregistered-dialect --canonicalize
%x = "a.source"() : () -> i32
%a = arith.muli %b, %x : i32
%b = arith.muli %a, %x : i32
// ----- output -----
module {
  %0 = "a.source"() : () -> i32
}
