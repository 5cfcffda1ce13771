// flags: --cse --canonicalize --check-semantics
// status: 1
func.func @f(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %zero = arith.subi %one, %one : i32
  %far = buggy.distance %x, %zero : i32
  %same = arith.muli %y, %one : i32
  %result = arith.xori %far, %same : i32
  return %result : i32
}
// ----- errors -----
<stdin>:6:10: error: the pass 'canonicalize' changed what @f does, at rewrite 2: fold buggy.distance
  %far = buggy.distance %x, %zero : i32
         ^
mica: note: before, @f(-1113463915, 2147483647) returns (1034019732)
mica: note: after, @f(-1113463915, 2147483647) returns (-1034019734)
