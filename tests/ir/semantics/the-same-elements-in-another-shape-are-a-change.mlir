// flags: --patterns inputs/first-choice.rules --check-semantics
// status: 1
memref.global constant @wide : memref<1x2xi8> = dense<5>
memref.global constant @tall : memref<2x1xi8> = dense<5>
func.func @f(%is_wide: i1) -> memref<?x?xi8> {
  %wide = memref.get_global @wide : memref<1x2xi8>
  %tall = memref.get_global @tall : memref<2x1xi8>
  %a = memref.cast %wide : memref<1x2xi8> to memref<?x?xi8>
  %b = memref.cast %tall : memref<2x1xi8> to memref<?x?xi8>
  %0 = arith.select %is_wide, %a, %b : memref<?x?xi8>
  return %0 : memref<?x?xi8>
}
// ----- errors -----
<stdin>:10:8: error: the pass 'canonicalize' changed what @f does, at rewrite 1: (arith.select $_ $x $_) -> $x
  %0 = arith.select %is_wide, %a, %b : memref<?x?xi8>
       ^
mica: note: before, @f(0) returns (<2x1>[5, 5])
mica: note: after, @f(0) returns (<1x2>[5, 5])
