// flags: --allow-unregistered-dialect 
!word = i32
!signature = (!word) -> !far.away<"a > b", (x) -> [y]>
#one = 1 : !word
%0 = "t.make"() <[#one]> {a = #far<two words>, b = #far.typed<{k}> : i8, c = #far.bare} : () -> !word
%1 = "t.use"(%0) : !signature
%2 = "arith.addi"(%0, %0) {overflowFlags = #arith<overflow<nsw, nuw>>} : (i32, i32) -> i32
// ----- output -----
module {
  %0 = "t.make"() <[1 : i32]> {a = #far<two words>, b = #far.typed<{k}> : i8, c = #far.bare} : () -> i32
  %1 = "t.use"(%0) : (i32) -> !far.away<"a > b", (x) -> [y]>
  %2 = arith.addi %0, %0 overflow<nsw, nuw> : i32
}
